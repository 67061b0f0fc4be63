import random


class Cellule:
    """Une cellule connaît sa zone et deux de ses murs : True quand le mur est là."""

    def __init__(self, zone):
        self.est = True
        self.sud = True
        self.zone = zone

    def __str__(self):
        return _caracteres(self)


def _caracteres(cellule):
    if cellule.est:
        return "_|" if cellule.sud else " |"
    return "__" if cellule.sud else "  "


def base_labyrinthe(hauteur, largeur):
    """Tous les murs sont là, et chaque cellule est seule dans sa zone."""
    return [[Cellule(i * largeur + j) for j in range(largeur)] for i in range(hauteur)]


def murs_aleatoires(hauteur, largeur, graine=1):
    """Les murs intérieurs, (i, j, "est") ou (i, j, "sud"), mélangés."""
    murs = []
    for i in range(hauteur - 1):
        for j in range(largeur - 1):
            murs.append((i, j, "est"))
            murs.append((i, j, "sud"))
    for i in range(hauteur - 1):
        murs.append((i, largeur - 1, "sud"))
    for j in range(largeur - 1):
        murs.append((hauteur - 1, j, "est"))
    random.Random(graine).shuffle(murs)
    return murs


def dessin_console(lab):
    """Le dessin du labyrinthe, à afficher avec print."""
    dessin = "\n " + "_" * (2 * len(lab[0]) - 1) + "\n"
    for ligne in lab:
        dessin += "|" + "".join(map(_caracteres, ligne)) + "\n"
    return dessin
