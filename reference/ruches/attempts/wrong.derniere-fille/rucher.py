import csv


class Colonie:
    def __init__(self, nom, miel):
        self.nom = nom
        self.miel = miel
        self.filles = []

    def noms(self):
        resultat = [self.nom]
        for fille in self.filles:
            resultat = resultat + fille.noms()
        return resultat

    def recolte(self):
        total = self.miel
        for fille in self.filles:
            total = total + fille.recolte()
        return total

    def chercher(self, nom):
        if self.nom == nom:
            return self
        trouvee = None
        for fille in self.filles:
            trouvee = fille.chercher(nom)
        return trouvee


def construire(lignes):
    """Renvoie la fondatrice. Chaque ligne est un triplet (nom, mere, miel), et une mère précède ses filles.

    Returns the founder. Each row is a triple (name, mother, honey), and a mother comes before her daughters.
    """
    colonies = {}
    for nom, mere, miel in lignes:
        colonies[nom] = Colonie(nom, miel)
        if mere == "":
            fondatrice = colonies[nom]
        else:
            colonies[mere].filles.append(colonies[nom])
    return fondatrice


def charger(chemin):
    """Renvoie la fondatrice du rucher que décrit un fichier CSV.

    Returns the founder of the apiary that a CSV file describes.
    """
    with open(chemin, encoding="utf-8") as fichier:
        lignes = [(ligne["nom"], ligne["mere"], int(ligne["miel"])) for ligne in csv.DictReader(fichier)]
    return construire(lignes)
