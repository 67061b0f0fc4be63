# message: Votre fonction ne renvoie rien. Afficher ou calculer un résultat ne suffit pas : il faut le renvoyer.
# message.en: Your function returns nothing. Printing or working out a result is not enough: it must be returned.
def fahrenheit(celsius):
    print(1.8 * celsius + 32)
