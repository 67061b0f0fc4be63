# message: Avec exactement 3 articles, votre programme n'offre rien. Relisez à partir de quand la remise s'applique.
# message.en: With exactly 3 items, your program gives nothing away. Read again when the discount starts.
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
if nombre > 3:
    total = total - moins_cher
print(nombre)
print(total)
