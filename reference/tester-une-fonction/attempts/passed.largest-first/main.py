def frais_de_port(montant):
    if montant >= 50:
        return 0
    if montant >= 20:
        return 3
    return 6


assert frais_de_port(50) == 0
