# message: Votre programme se trompe quand les deux premiers nombres sont égaux. Attention : `8 > 8` est faux.
# message.en: Your program goes wrong when the first two numbers are equal. Take care: `8 > 8` is false.
a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
if a > b and a > c:
    print(a)
elif b > a and b > c:
    print(b)
else:
    print(c)
