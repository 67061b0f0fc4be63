def duree_moyenne(emprunts):
    return emprunts.groupby("genre")["jours"].mean()
