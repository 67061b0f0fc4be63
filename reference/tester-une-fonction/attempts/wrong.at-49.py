# message: Votre fonction offre le port un peu trop tôt. Testez la fin de la deuxième ligne du tableau.
# message.en: Your function makes delivery free a little too soon. Test the end of the table's second row.
def frais_de_port(montant):
    if montant < 20:
        return 6
    if montant < 49:
        return 3
    return 0
