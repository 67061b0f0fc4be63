gauche = input("Dans la main gauche ? ")
droite = input("Dans la main droite ? ")
table = gauche
gauche = droite
droite = table
print(gauche, droite)
