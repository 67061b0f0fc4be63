hauteur = int(input())
for ligne in range(hauteur):
    for colonne in range(1, 2 * hauteur):
        if hauteur - ligne <= colonne <= hauteur + ligne:
            print("*", end="")
        else:
            print(" ", end="")
    print()
