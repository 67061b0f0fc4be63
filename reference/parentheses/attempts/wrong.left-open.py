# message: Un texte où un signe reste ouvert est accepté. Que doit-il rester dans la pile à la fin ?
# message.en: A text in which a sign is left open is accepted. What should be left on the stack at the end?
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
    return True
