class Noeud:
    """Un nœud d'un arbre binaire. L'arbre vide est None."""

    def __init__(self, valeur, gauche, droite):
        self.valeur = valeur
        self.gauche = gauche
        self.droite = droite
