# message: On demande la moyenne des durées, et non leur total.
# message.en: The mean of the lengths is asked for, and not their total.
def duree_moyenne(emprunts):
    return emprunts.groupby("genre")["jours"].sum()
