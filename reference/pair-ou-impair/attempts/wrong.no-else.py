# message: Pour un nombre pair, votre programme affiche les deux mots. Une ligne qui n'est ni sous `if` ni sous `else`
#  s'exécute toujours.
# message.en: For an even number, your program prints both words. A line that is under neither `if` nor `else` always
#  runs.
nombre = int(input("Un entier ? "))
if nombre % 2 == 0:
    print("pair")
print("impair")
