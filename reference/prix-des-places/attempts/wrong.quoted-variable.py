# message: Votre programme affiche le mot « total ». Entre guillemets, Python voit un texte, pas une variable.
# message.en: Your program prints the word “total”. Between quotes, Python sees a text, not a variable.
adultes = int(input("Combien d'adultes ? "))
enfants = int(input("Combien d'enfants ? "))
total = 9 * adultes + 5 * enfants + 2
print("total")
