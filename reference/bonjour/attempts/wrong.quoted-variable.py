# message: Votre programme affiche le mot « prenom ». Entre guillemets, Python voit un texte, pas une variable.
# message.en: Your program prints the word “prenom”. Between quotes, Python sees a text, not a variable.
prenom = input("Votre prénom ? ")
print("Bonjour", "prenom")
print("Bienvenue en Python")
