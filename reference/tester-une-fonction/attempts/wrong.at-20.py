# message: Votre fonction passe à 3 € un peu trop tard. Testez le début de la deuxième ligne du tableau.
# message.en: Your function moves to €3 a little too late. Test the start of the table's second row.
def frais_de_port(montant):
    if montant <= 20:
        return 6
    if montant < 50:
        return 3
    return 0
