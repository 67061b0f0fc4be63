annee = input("Quand êtes-vous né ou née ?")
print("En 2050, vous aurez " + str(2050 - int(annee)) + " ans.")
