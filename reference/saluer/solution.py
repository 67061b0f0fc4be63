prenom = input("Votre prénom ? ")
ville = input("Votre ville ? ")
print("Bonjour", prenom, "!")
print("Vous habitez", ville + ".")
