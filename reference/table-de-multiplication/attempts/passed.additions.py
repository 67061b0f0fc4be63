n = int(input())
produit = 0
for i in range(10):
    produit += n
    print(f"{n} x {i + 1} = {produit}")
