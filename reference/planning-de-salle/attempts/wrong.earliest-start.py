# message: Vous acceptez d'abord la demande qui commence le plus tôt. Si elle est longue, elle en bloque plusieurs
#   autres.
# message.en: You first accept the request that starts first. If it is long, it blocks several others.
def heure_de_fin(demande):
    return demande[1]


def planning(demandes):
    acceptees = []
    libre_a = 0
    for debut, fin in sorted(demandes):
        if debut >= libre_a:
            acceptees.append((debut, fin))
            libre_a = fin
    return acceptees
