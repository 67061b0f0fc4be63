import csv


def cumuls(fichier):
    totaux = {}
    with open(fichier, encoding="utf-8") as releves:
        for ligne in csv.DictReader(releves, delimiter=";"):
            village = ligne["village"]
            totaux[village] = totaux.get(village, 0) + int(ligne["mm"])
    return totaux
