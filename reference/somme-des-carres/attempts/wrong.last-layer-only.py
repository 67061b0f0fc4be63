# message: Votre programme ne compte que le dernier étage. À chaque tour, l'ancien total est perdu.
# message.en: Your program counts only the last layer. At each turn, the old total is lost.
etages = int(input("Combien d'étages ? "))
total = 0
for k in range(1, etages + 1):
    total = k * k
print(total)
