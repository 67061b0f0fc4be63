# message: Votre programme salue toujours Lina. Il doit saluer la personne dont le prénom a été tapé.
# message.en: Your program always greets Lina. It must greet the person whose name was typed.
prenom = input("Votre prénom ? ")
print("Bonjour Lina")
print("Bienvenue en Python")
