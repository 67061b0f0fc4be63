a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
print(max(a, b, c))
