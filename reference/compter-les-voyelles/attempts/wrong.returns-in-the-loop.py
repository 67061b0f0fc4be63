# message: Seul le premier caractère est examiné. Un `return` placé dans la boucle arrête la fonction dès le premier
#   tour.
# message.en: Only the first character is looked at. A `return` inside the loop ends the function at the first turn.
def compter_voyelles(texte):
    nombre = 0
    for caractere in texte:
        if caractere in "aeiouyAEIOUY":
            nombre = nombre + 1
        return nombre
