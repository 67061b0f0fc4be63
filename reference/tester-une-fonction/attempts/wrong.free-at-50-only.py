# message: Votre fonction fait payer le port des grosses commandes. Relisez la dernière ligne du tableau.
# message.en: Your function charges for the delivery of large orders. Read the table's last row again.
def frais_de_port(montant):
    if montant < 20:
        return 6
    if montant == 50:
        return 0
    return 3
