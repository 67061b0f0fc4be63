# message: Il y a une espace de trop avant le point. Dans un `print`, chaque virgule ajoute une espace.
# message.en: There is an extra space before the full stop. In a `print`, each comma adds a space.
prenom = input("Votre prénom ? ")
ville = input("Votre ville ? ")
print("Bonjour", prenom, "!")
print("Vous habitez", ville, ".")
