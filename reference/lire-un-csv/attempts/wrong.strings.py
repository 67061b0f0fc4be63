# message: Vos distances et vos dénivelés sont restés des chaînes. Il faut les convertir, et ranger le résultat de la
#   conversion.
# message.en: Your distances and climbs are still strings. Convert them, and store the result of the conversion.
import csv


def lire_randonnees(fichier):
    table = []
    with open(fichier, encoding="utf-8") as source:
        for ligne in csv.DictReader(source, delimiter=";"):
            float(ligne["distance"])
            int(ligne["denivele"])
            table.append(ligne)
    return table
