prenom = input("Qui êtes-vous ? ")
print("Bonjour " + prenom + "\nBienvenue en Python")
