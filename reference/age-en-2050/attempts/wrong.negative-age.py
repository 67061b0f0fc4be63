# message: L'âge affiché est négatif. Regardez le sens de votre soustraction.
# message.en: The printed age is negative. Look at which way round your subtraction goes.
naissance = int(input("Votre année de naissance ? "))
print("En 2050, vous aurez", naissance - 2050, "ans.")
