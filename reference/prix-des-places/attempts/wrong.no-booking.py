# message: Il manque toujours 2 € à votre total. Relisez la liste des prix.
# message.en: Your total is always €2 short. Read the list of prices again.
adultes = int(input("Combien d'adultes ? "))
enfants = int(input("Combien d'enfants ? "))
print(9 * adultes + 5 * enfants)
