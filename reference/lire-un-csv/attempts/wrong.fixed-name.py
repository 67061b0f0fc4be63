# message: Votre fonction lit toujours `randonnees.csv`, quel que soit le nom de fichier qu'elle reçoit.
# message.en: Your function always reads `randonnees.csv`, whatever file name it receives.
import csv


def lire_randonnees(fichier):
    table = []
    with open("randonnees.csv", encoding="utf-8") as source:
        for ligne in csv.DictReader(source, delimiter=";"):
            ligne["distance"] = float(ligne["distance"])
            ligne["denivele"] = int(ligne["denivele"])
            table.append(ligne)
    return table
