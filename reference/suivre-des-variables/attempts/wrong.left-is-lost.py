# message: L'objet de droite est affiché deux fois. La valeur de `gauche` a été effacée avant d'être copiée.
# message.en: The right-hand object is printed twice. The value of `gauche` was wiped out before it was copied.
gauche = input("Dans la main gauche ? ")
droite = input("Dans la main droite ? ")
gauche = droite
droite = gauche
print(gauche, droite)
