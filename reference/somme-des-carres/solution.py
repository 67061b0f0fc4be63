etages = int(input("Combien d'étages ? "))
total = 0
for k in range(1, etages + 1):
    total = total + k * k
print(total)
