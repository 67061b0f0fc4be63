def compter_voyelles(texte):
    nombre = 0
    for caractere in texte:
        if caractere in "aeiouyAEIOUY":
            nombre = nombre + 1
    return nombre
