import csv


def lire_randonnees(fichier): ...
