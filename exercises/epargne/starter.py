tirelire = int(input("Somme de départ ? "))
prix = int(input("Prix de l'achat ? "))
# Comptez les semaines avec while. / Count the weeks with while.
