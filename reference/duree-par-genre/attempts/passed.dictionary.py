import pandas as pd


def duree_moyenne(emprunts):
    moyennes = {}
    for genre in sorted(set(emprunts["genre"])):
        jours = emprunts.loc[emprunts["genre"] == genre, "jours"]
        moyennes[genre] = sum(jours) / len(jours)
    return pd.Series(moyennes)
