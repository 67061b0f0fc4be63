# message: Votre fonction passe à 3 € un peu trop tôt. Testez la fin de la première ligne du tableau.
# message.en: Your function moves to €3 a little too soon. Test the end of the table's first row.
def frais_de_port(montant):
    if montant < 19:
        return 6
    if montant < 50:
        return 3
    return 0
