# message: Le prénom et la ville sont inversés. La première réponse tapée est le prénom.
# message.en: The name and the town are the wrong way round. The first answer typed is the name.
ville = input("Votre ville ? ")
prenom = input("Votre prénom ? ")
print("Bonjour", prenom, "!")
print("Vous habitez", ville + ".")
