# message: Chaque village n'a que son dernier relevé : une nouvelle ligne remplace les précédentes au lieu de s'y
#   ajouter.
# message.en: Each village has only its last reading: a new row replaces the earlier ones instead of adding to them.
import csv


def cumuls(fichier):
    totaux = {}
    with open(fichier, encoding="utf-8") as releves:
        for ligne in csv.DictReader(releves, delimiter=";"):
            village = ligne["village"]
            totaux[village] = int(ligne["mm"])
    return totaux
