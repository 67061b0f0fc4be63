nombre = int(input("Un entier ? "))
if nombre % 2 == 0:
    print("pair")
else:
    print("impair")
