# message: Vous refusez une activité qui commence à l'heure exacte où la salle se libère.
# message.en: You refuse an activity that starts at the very time when the room becomes free.
def heure_de_fin(demande):
    return demande[1]


def planning(demandes):
    acceptees = []
    libre_a = 0
    for debut, fin in sorted(demandes, key=heure_de_fin):
        if debut > libre_a:
            acceptees.append((debut, fin))
            libre_a = fin
    return acceptees
