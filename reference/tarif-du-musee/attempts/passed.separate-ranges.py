age = int(input())
if age >= 65:
    print(8)
if 26 <= age < 65:
    print(11)
if 12 <= age < 26:
    print(6)
if age < 12:
    print(0)
