def lire_randonnees(fichier):
    source = open(fichier, encoding="utf-8")
    lignes = [ligne.strip().split(";") for ligne in source.readlines()[1:]]
    source.close()
    return [{"denivele": int(c), "distance": float(b), "nom": a} for a, b, c in lignes]
