import csv


def charger(nom):
    """Renvoie les lignes d'un fichier CSV, sous forme de dictionnaires."""
    with open(nom, encoding="utf-8") as fichier:
        return list(csv.DictReader(fichier))


def en_minutes(heure):
    """Renvoie le nombre de minutes écoulées depuis minuit à une heure telle que "08:15"."""
    heures, minutes = heure.split(":")
    return 60 * int(heures) + int(minutes)


def duree(depart, arrivee):
    """Renvoie la durée d'un trajet, en minutes. Un trajet dure moins de 24 heures."""
    debut, fin = en_minutes(depart), en_minutes(arrivee)
    if fin < debut:
        fin += 24 * 60
    return fin - debut
