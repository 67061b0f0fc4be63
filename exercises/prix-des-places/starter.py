adultes = int(input("Combien d'adultes ? "))
enfants = int(input("Combien d'enfants ? "))
# Calculez le total, puis affichez-le. / Work out the total, then print it.
