# message: Votre table s'arrête à 9. La fin d'un `range` n'est pas comprise.
# message.en: Your table stops at 9. The end of a `range` is not included.
nombre = int(input("Quelle table ? "))
for facteur in range(1, 10):
    print(nombre, "x", facteur, "=", nombre * facteur)
