# message: Quand la tirelire contient exactement le prix, votre programme attend une semaine de trop.
# message.en: When the money box holds exactly the price, your program waits a week too long.
tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
semaines = 0
while tirelire <= prix:
    semaines = semaines + 1
    tirelire = tirelire + semaines
print(semaines)
