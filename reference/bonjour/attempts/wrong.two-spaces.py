# message: Il y a deux espaces avant le prénom. Dans un `print`, la virgule en ajoute déjà une.
# message.en: There are two spaces before the name. In a `print`, the comma already adds one.
prenom = input("Votre prénom ? ")
print("Bonjour ", prenom)
print("Bienvenue en Python")
