a = int(input("Premier nombre ? "))
b = int(input("Deuxième nombre ? "))
c = int(input("Troisième nombre ? "))
# Affichez le plus grand. / Print the largest.
