def frais_de_port(montant):
    if montant < 19:
        frais = 6
    elif montant <= 50:
        frais = 3
    else:
        frais = 0
    return frais
