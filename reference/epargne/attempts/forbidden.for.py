tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
for semaines in range(1000):
    tirelire = tirelire + semaines
    if tirelire >= prix:
        print(semaines)
        break
