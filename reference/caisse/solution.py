nombre = 0
total = 0
moins_cher = 0
ligne = input("Prix : ")
while ligne != "":
    prix = int(ligne)
    if nombre == 0 or prix < moins_cher:
        moins_cher = prix
    nombre = nombre + 1
    total = total + prix
    ligne = input("Prix : ")
if nombre >= 3:
    total = total - moins_cher
print(nombre)
print(total)
