# message: Votre programme offre le dernier article, qui n'est pas toujours le moins cher.
# message.en: Your program gives the last item away, which is not always the cheapest.
nombre = 0
total = 0
ligne = input("Prix : ")
while ligne != "":
    prix = int(ligne)
    nombre = nombre + 1
    total = total + prix
    ligne = input("Prix : ")
if nombre >= 3:
    total = total - prix
print(nombre)
print(total)
