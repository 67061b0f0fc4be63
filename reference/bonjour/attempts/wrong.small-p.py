# message: Il manque une majuscule dans la seconde ligne. Pour Python, `p` et `P` sont deux lettres différentes.
# message.en: A capital letter is missing from the second line. To Python, `p` and `P` are different letters.
prenom = input("Votre prénom ? ")
print("Bonjour", prenom)
print("Bienvenue en python")
