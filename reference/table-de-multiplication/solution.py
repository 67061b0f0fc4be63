nombre = int(input("Quelle table ? "))
for facteur in range(1, 11):
    print(nombre, "x", facteur, "=", nombre * facteur)
