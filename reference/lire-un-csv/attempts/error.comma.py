# message: La clé `"distance"` est introuvable. Affichez une ligne : a-t-elle été découpée au bon séparateur ?
# message.en: The key `"distance"` cannot be found. Print a row: was it cut at the right separator?
import csv


def lire_randonnees(fichier):
    table = []
    with open(fichier, encoding="utf-8") as source:
        for ligne in csv.DictReader(source):
            ligne["distance"] = float(ligne["distance"])
            ligne["denivele"] = int(ligne["denivele"])
            table.append(ligne)
    return table
