# message: Un signe fermant est accepté même s'il n'est pas de la même sorte que le dernier signe ouvert.
# message.en: A closing sign is accepted even when it is not of the same kind as the last sign opened.
def bien_parenthese(texte):
    ouvrant_de = {")": "(", "]": "[", "}": "{"}
    pile = Pile()
    for caractere in texte:
        if caractere in "([{":
            pile.empiler(caractere)
        elif caractere in ouvrant_de:
            if pile.est_vide():
                return False
            pile.depiler()
    return pile.est_vide()
