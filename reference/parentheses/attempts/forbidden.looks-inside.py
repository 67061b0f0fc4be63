def bien_parenthese(texte):
    ouvrant_de = {")": "(", "]": "[", "}": "{"}
    pile = Pile()
    for caractere in texte:
        if caractere in "([{":
            pile.empiler(caractere)
        elif caractere in ouvrant_de:
            if pile.est_vide():
                return False
            if pile.depiler() != ouvrant_de[caractere]:
                return False
    return pile.contenu == []
