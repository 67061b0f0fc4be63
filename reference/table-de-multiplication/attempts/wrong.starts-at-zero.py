# message: Votre table va de 0 à 9. Avec un seul nombre, `range` commence à 0.
# message.en: Your table goes from 0 to 9. With a single number, `range` starts at 0.
nombre = int(input("Quelle table ? "))
for facteur in range(10):
    print(nombre, "x", facteur, "=", nombre * facteur)
