with open("salut.txt") as fichier:
    print(fichier.read().strip(), input("Nom ? "))
