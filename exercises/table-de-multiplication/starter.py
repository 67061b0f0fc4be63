nombre = int(input("Quelle table ? "))
# Écrivez la boucle ici. / Write the loop here.
