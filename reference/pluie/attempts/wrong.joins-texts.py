# message: Les hauteurs sont mises bout à bout : `"12" + "3"` donne `"123"`. Ce qu'on lit dans un fichier est du texte.
# message.en: The readings are put end to end: `"12" + "3"` gives `"123"`. What is read from a file is text.
import csv


def cumuls(fichier):
    totaux = {}
    with open(fichier, encoding="utf-8") as releves:
        for ligne in csv.DictReader(releves, delimiter=";"):
            village = ligne["village"]
            totaux[village] = totaux.get(village, "") + ligne["mm"]
    return totaux
