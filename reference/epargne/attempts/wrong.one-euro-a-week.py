# message: Votre programme ajoute toujours 1 €. La somme ajoutée doit grandir chaque semaine.
# message.en: Your program always adds €1. The sum that is added must grow each week.
tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
semaines = 0
while tirelire < prix:
    semaines = semaines + 1
    tirelire = tirelire + 1
print(semaines)
