# message: Le plus long emprunt vient en premier : voyez `ascending`.
# message.en: The longest loan comes first: see `ascending`.
def retards(emprunts, limite):
    en_retard = emprunts[emprunts["jours"] > limite]
    return en_retard.sort_values("jours")[["titre", "jours"]]
