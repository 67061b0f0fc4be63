naissance = int(input("Votre année de naissance ? "))
age = 2050 - naissance
print("En 2050, vous aurez", age, "ans.")
