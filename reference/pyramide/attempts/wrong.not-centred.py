# message: Les étoiles sont bien comptées, mais elles sont collées à gauche. Il manque les espaces.
# message.en: The stars are counted right, but they are stuck to the left. The spaces are missing.
hauteur = int(input("Quelle hauteur ? "))
for k in range(1, hauteur + 1):
    print("*" * (2 * k - 1))
