# message: Votre programme calcule avec un texte. La réponse de `input` n'est pas encore un nombre.
# message.en: Your program calculates with a text. The answer from `input` is not a number yet.
naissance = input("Votre année de naissance ? ")
age = 2050 - naissance
print("En 2050, vous aurez", age, "ans.")
