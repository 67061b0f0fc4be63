a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
plus_grand = a
if b > plus_grand:
    plus_grand = b
if c > plus_grand:
    plus_grand = c
print(plus_grand)
