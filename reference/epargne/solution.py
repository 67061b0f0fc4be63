tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
semaines = 0
while tirelire < prix:
    semaines = semaines + 1
    tirelire = tirelire + semaines
print(semaines)
