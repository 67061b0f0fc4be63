age = int(input("Votre âge ? "))
# Affichez le prix. / Print the price.
