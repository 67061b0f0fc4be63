# message: L'âge est juste. Il manque seulement le point à la fin de la phrase.
# message.en: The age is right. Only the full stop is missing from the end of the sentence.
naissance = int(input("Votre année de naissance ? "))
print("En 2050, vous aurez", 2050 - naissance, "ans")
