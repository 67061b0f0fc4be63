# message: Aucun prix n'est retiré du total. Si vous cherchez le plus petit prix, regardez sa valeur de départ : un prix
#   peut-il être plus petit qu'elle ?
# message.en: No price is taken off the total. If you look for the smallest price, check its starting value: can any
#   price be smaller than that?
nombre = 0
total = 0
moins_cher = 0
ligne = input("Prix : ")
while ligne != "":
    prix = int(ligne)
    if prix < moins_cher:
        moins_cher = prix
    nombre = nombre + 1
    total = total + prix
    ligne = input("Prix : ")
if nombre >= 3:
    total = total - moins_cher
print(nombre)
print(total)
