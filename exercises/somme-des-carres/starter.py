etages = int(input("Combien d'étages ? "))
# Calculez le total avec une boucle. / Work out the total with a loop.
