def cumuls(fichier):
    totaux = {}
    for ligne in open(fichier).readlines()[1:]:
        village, _, mm = ligne.split(";")
        totaux[village] = totaux.get(village, 0) + int(mm)
    return totaux
