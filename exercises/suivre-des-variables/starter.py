gauche = input("Dans la main gauche ? ")
droite = input("Dans la main droite ? ")
# Échangez les deux valeurs ici. / Swap the two values here.

print(gauche, droite)
