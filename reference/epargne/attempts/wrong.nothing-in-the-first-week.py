# message: Votre programme compte une semaine de trop. Quelle somme ajoute-t-il au tout premier tour ?
# message.en: Your program counts a week too many. What sum does it add on the very first turn?
tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
semaines = 0
while tirelire < prix:
    tirelire = tirelire + semaines
    semaines = semaines + 1
print(semaines)
