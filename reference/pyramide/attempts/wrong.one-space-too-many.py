# message: Chaque ligne commence par une espace de trop. Recomptez-les. Dans un `print`, une virgule en ajoute aussi
#  une.
# message.en: Each line starts with a space too many. Count them again. In a `print`, a comma adds one too.
hauteur = int(input("Quelle hauteur ? "))
for k in range(1, hauteur + 1):
    print(" " * (hauteur - k), "*" * (2 * k - 1))
