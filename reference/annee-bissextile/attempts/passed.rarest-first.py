annee = int(input())
if annee % 400 == 0:
    print("oui")
elif annee % 100 == 0:
    print("non")
elif annee % 4 == 0:
    print("oui")
else:
    print("non")
