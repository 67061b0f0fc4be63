# message: Avec trois nombres négatifs, votre programme affiche 0. Ce n'est aucun des trois.
# message.en: With three negative numbers, your program prints 0. That is none of the three.
plus_grand = 0
a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
if a > plus_grand:
    plus_grand = a
if b > plus_grand:
    plus_grand = b
if c > plus_grand:
    plus_grand = c
print(plus_grand)
