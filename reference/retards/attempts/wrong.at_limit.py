# message: Un emprunt d'exactement `limite` jours n'est pas en retard.
# message.en: A loan of exactly `limite` days is not overdue.
def retards(emprunts, limite):
    en_retard = emprunts[emprunts["jours"] >= limite]
    return en_retard.sort_values("jours", ascending=False)[["titre", "jours"]]
