adultes = int(input("Combien d'adultes ? "))
enfants = int(input("Combien d'enfants ? "))
prix_adultes = 9 * adultes
prix_enfants = 5 * enfants
total = prix_adultes + prix_enfants + 2
print(total)
