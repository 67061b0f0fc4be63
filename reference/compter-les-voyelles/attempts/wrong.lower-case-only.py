# message: Les voyelles en majuscule ne sont pas comptées. Pour Python, `"A"` n'est pas `"a"`.
# message.en: Vowels in upper case are not counted. To Python, `"A"` is not `"a"`.
def compter_voyelles(texte):
    nombre = 0
    for caractere in texte:
        if caractere in "aeiouy":
            nombre = nombre + 1
    return nombre
