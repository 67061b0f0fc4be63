# message: Vous renvoyez une seule moyenne, celle de tous les emprunts : il en faut une par genre.
# message.en: You return a single mean, that of all the loans: one is needed for each genre.
def duree_moyenne(emprunts):
    return emprunts["jours"].mean()
