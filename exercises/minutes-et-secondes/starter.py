duree = int(input("Durée en secondes ? "))
# Calculez les minutes et les secondes. / Work out the minutes and the seconds.
