nombre = int(input("Quelle table ? "))
facteur = 1
while facteur <= 10:
    print(nombre, "x", facteur, "=", nombre * facteur)
    facteur = facteur + 1
