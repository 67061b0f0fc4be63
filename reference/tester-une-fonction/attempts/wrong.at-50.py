# message: Votre fonction offre le port un peu trop tard. Testez le début de la dernière ligne du tableau.
# message.en: Your function makes delivery free a little too late. Test the start of the table's last row.
def frais_de_port(montant):
    if montant < 20:
        return 6
    if montant <= 50:
        return 3
    return 0
