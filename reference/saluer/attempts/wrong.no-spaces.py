# message: Les mots sont collés. Le signe `+` n'ajoute aucune espace entre deux textes.
# message.en: The words are stuck together. The sign `+` adds no space between two texts.
prenom = input("Votre prénom ? ")
ville = input("Votre ville ? ")
print("Bonjour" + prenom + "!")
print("Vous habitez" + ville + ".")
