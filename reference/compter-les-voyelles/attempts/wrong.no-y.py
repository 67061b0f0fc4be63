# message: Il manque une voyelle à votre compte : relisez la liste de l'énoncé.
# message.en: One vowel is missing from your count: read the list in the question again.
def compter_voyelles(texte):
    nombre = 0
    for caractere in texte:
        if caractere in "aeiouAEIOU":
            nombre = nombre + 1
    return nombre
