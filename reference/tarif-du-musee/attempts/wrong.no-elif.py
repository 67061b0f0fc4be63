# message: Votre programme affiche plusieurs prix pour une personne jeune. Plusieurs `if` à la suite sont tous testés.
# message.en: Your program prints several prices for a young person. Several `if` in a row are all tested.
age = int(input("Votre âge ? "))
if age <= 11:
    print(0)
if age <= 25:
    print(6)
if age <= 64:
    print(11)
else:
    print(8)
