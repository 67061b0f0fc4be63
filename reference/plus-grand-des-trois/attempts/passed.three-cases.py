x = int(input())
y = int(input())
z = int(input())
if x >= y and x >= z:
    print(x)
elif y >= z:
    print(y)
else:
    print(z)
