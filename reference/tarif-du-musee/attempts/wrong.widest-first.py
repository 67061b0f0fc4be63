# message: Les jeunes paient le plein tarif. Regardez l'ordre de vos tests : quelle condition décide du prix ?
# message.en: Young people pay the full price. Look at the order of your tests: which condition decides the price?
age = int(input("Votre âge ? "))
if age <= 64:
    print(11)
elif age <= 25:
    print(6)
elif age <= 11:
    print(0)
else:
    print(8)
