# message: Tous les caractères sont comptés. Votre test est-il toujours vrai ? De chaque côté d'un `or`, il faut une
#   comparaison complète.
# message.en: Every character is counted. Is your test always true? Each side of an `or` needs a whole comparison.
def compter_voyelles(texte):
    nombre = 0
    for caractere in texte:
        if caractere == "a" or "e" or "i" or "o" or "u" or "y":
            nombre = nombre + 1
    return nombre
