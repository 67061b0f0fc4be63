def retards(emprunts, limite):
    en_retard = emprunts[emprunts["jours"] > limite]
    return en_retard.sort_values("jours", ascending=False)[["titre", "jours"]]
