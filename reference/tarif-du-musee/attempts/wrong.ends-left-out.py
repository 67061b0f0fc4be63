# message: Le prix est faux pour le dernier âge de chaque tranche. Les bornes du tableau sont comprises.
# message.en: The price is wrong for the last age of each range. The table includes both ends.
age = int(input("Votre âge ? "))
if age < 11:
    print(0)
elif age < 25:
    print(6)
elif age < 64:
    print(11)
else:
    print(8)
