import pandas as pd


def retards(emprunts, limite):
    lignes = [(ligne.titre, ligne.jours) for ligne in emprunts.itertuples() if ligne.jours > limite]
    return pd.DataFrame(sorted(lignes, key=lambda ligne: -ligne[1]), columns=["titre", "jours"])
