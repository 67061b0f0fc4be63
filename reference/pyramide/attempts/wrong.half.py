# message: Vous obtenez une moitié de pyramide. Chaque ligne doit gagner deux étoiles, pas une.
# message.en: You get half a pyramid. Each line must gain two stars, not one.
hauteur = int(input("Quelle hauteur ? "))
for k in range(1, hauteur + 1):
    print(" " * (hauteur - k) + "*" * k)
