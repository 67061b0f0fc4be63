# message: Votre fonction donne toujours les totaux de `pluie.csv`, quel que soit le nom de fichier qu'elle reçoit.
# message.en: Your function always gives the totals of `pluie.csv`, whatever file name it is given.
import csv


def cumuls(fichier):
    totaux = {}
    with open("pluie.csv", encoding="utf-8") as releves:
        for ligne in csv.DictReader(releves, delimiter=";"):
            village = ligne["village"]
            totaux[village] = totaux.get(village, 0) + int(ligne["mm"])
    return totaux
