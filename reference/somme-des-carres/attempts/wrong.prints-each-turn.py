# message: Votre programme affiche un total à chaque tour. Une ligne décalée fait partie de la boucle.
# message.en: Your program prints a total at each turn. An indented line is part of the loop.
etages = int(input("Combien d'étages ? "))
total = 0
for k in range(1, etages + 1):
    total = total + k * k
    print(total)
