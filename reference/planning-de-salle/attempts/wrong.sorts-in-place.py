# message: Le planning est bon, mais l'ordre de la liste `demandes` a été modifié.
# message.en: The timetable is right, but the order of the list `demandes` has been changed.
def heure_de_fin(demande):
    return demande[1]


def planning(demandes):
    acceptees = []
    libre_a = 0
    demandes.sort(key=heure_de_fin)
    for debut, fin in demandes:
        if debut >= libre_a:
            acceptees.append((debut, fin))
            libre_a = fin
    return acceptees
