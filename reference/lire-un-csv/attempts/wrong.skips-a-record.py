# message: Il manque la première randonnée. `DictReader` a déjà mis de côté la ligne des descripteurs.
# message.en: The first hike is missing. `DictReader` has already set aside the line of field names.
import csv


def lire_randonnees(fichier):
    table = []
    with open(fichier, encoding="utf-8") as source:
        for ligne in csv.DictReader(source, delimiter=";"):
            ligne["distance"] = float(ligne["distance"])
            ligne["denivele"] = int(ligne["denivele"])
            table.append(ligne)
    return table[1:]
