annee = int(input("Quelle année ? "))
# Affichez oui ou non. / Print oui or non.
