hauteur = int(input("Quelle hauteur ? "))
# Affichez une ligne à chaque tour de boucle. / Print a line at each turn of a loop.
