import csv


def lire_randonnees(fichier):
    table = []
    with open(fichier, encoding="utf-8") as source:
        for ligne in csv.DictReader(source, delimiter=";"):
            ligne["distance"] = float(ligne["distance"])
            ligne["denivele"] = int(ligne["denivele"])
            table.append(ligne)
    return table
