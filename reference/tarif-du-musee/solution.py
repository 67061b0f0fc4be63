age = int(input("Votre âge ? "))
if age <= 11:
    prix = 0
elif age <= 25:
    prix = 6
elif age <= 64:
    prix = 11
else:
    prix = 8
print(prix)
