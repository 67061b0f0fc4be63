gauche = input("Dans la main gauche ? ")
droite = input("Dans la main droite ? ")
gauche, droite = droite, gauche
print(gauche, droite)
