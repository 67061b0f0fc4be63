prenom = input("Votre prénom ? ")
print("Bonjour", prenom)
print("Bienvenue en Python")
