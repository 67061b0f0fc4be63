def compter_voyelles(texte):
    nombre = 0
    for voyelle in "aeiouy":
        nombre += texte.lower().count(voyelle)
    return nombre
