# message: Quand le deuxième nombre dépasse le premier, votre programme ne regarde plus le troisième.
# message.en: When the second number beats the first, your program no longer looks at the third.
a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
plus_grand = a
if b > plus_grand:
    plus_grand = b
elif c > plus_grand:
    plus_grand = c
print(plus_grand)
