# message: L'objet de gauche est affiché deux fois. La valeur de `droite` a été effacée avant d'être copiée.
# message.en: The left-hand object is printed twice. The value of `droite` was wiped out before it was copied.
gauche = input("Dans la main gauche ? ")
droite = input("Dans la main droite ? ")
table = gauche
droite = table
gauche = droite
print(gauche, droite)
