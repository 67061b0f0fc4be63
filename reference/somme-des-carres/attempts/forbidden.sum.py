etages = int(input("Combien d'étages ? "))
print(sum(k * k for k in range(etages + 1)))
