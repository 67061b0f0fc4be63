def bien_parenthese(texte):
    attendus = Pile()
    attendus.empiler("fin")
    for i in range(len(texte)):
        rang = "([{".find(texte[i])
        if rang >= 0:
            attendus.empiler(")]}"[rang])
        elif texte[i] in ")]}" and attendus.depiler() != texte[i]:
            return False
    return attendus.depiler() == "fin"
