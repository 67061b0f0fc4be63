# message: Votre programme répète les chiffres au lieu de multiplier. La réponse de `input` est un texte.
# message.en: Your program repeats the digits instead of multiplying. The answer from `input` is a text.
nombre = input("Quelle table ? ")
for facteur in range(1, 11):
    print(nombre, "x", facteur, "=", nombre * facteur)
