# message: Votre taille vaut toujours 0 : où la racine est-elle comptée ?
# message.en: Your size is always 0: where is the root counted?
def taille(arbre):
    if arbre is None:
        return 0
    return taille(arbre.gauche) + taille(arbre.droite)


def hauteur(arbre):
    if arbre is None:
        return 0
    return 1 + max(hauteur(arbre.gauche), hauteur(arbre.droite))
