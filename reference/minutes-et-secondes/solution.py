duree = int(input("Durée en secondes ? "))
minutes = duree // 60
secondes = duree % 60
print(minutes, "min", secondes, "s")
