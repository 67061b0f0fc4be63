hauteur = int(input("Quelle hauteur ? "))
for k in range(1, hauteur + 1):
    espaces = hauteur - k
    etoiles = 2 * k - 1
    print(" " * espaces + "*" * etoiles)
