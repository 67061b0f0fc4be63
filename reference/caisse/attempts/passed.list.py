prix = []
ligne = input("Prix : ")
while ligne != "":
    prix.append(int(ligne))
    ligne = input("Prix : ")
total = sum(prix)
if len(prix) >= 3:
    total -= min(prix)
print(len(prix))
print(total)
