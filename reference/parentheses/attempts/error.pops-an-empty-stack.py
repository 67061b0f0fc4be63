# message: Quand un signe fermant arrive alors que rien n'est ouvert, votre fonction dépile une pile vide.
# message.en: When a closing sign comes while nothing is open, your function pops an empty stack.
def bien_parenthese(texte):
    ouvrant_de = {")": "(", "]": "[", "}": "{"}
    pile = Pile()
    for caractere in texte:
        if caractere in "([{":
            pile.empiler(caractere)
        elif caractere in ouvrant_de:
            if pile.depiler() != ouvrant_de[caractere]:
                return False
    return pile.est_vide()
