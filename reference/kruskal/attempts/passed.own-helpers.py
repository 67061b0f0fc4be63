# Brings its own copy of everything, draws from globals, names some south walls "nord", and ends in an assert.
import random

HAUTEUR = 4
LARGEUR = 10


class Cellule:
    def __init__(self, zone):
        self.zone, self.sud, self.est = zone, True, True


def base_labyrinthe(hauteur, largeur):
    numeros = iter(range(hauteur * largeur))
    return [[Cellule(next(numeros)) for _ in range(largeur)] for _ in range(hauteur)]


def murs_aleatoires(hauteur, largeur):
    murs = [(i, j, d) for i in range(hauteur - 1) for j in range(largeur - 1) for d in ("est", "sud")]
    murs += [(i, largeur - 1, "nord") for i in range(hauteur - 1)]
    murs += [(hauteur - 1, j, "est") for j in range(largeur - 1)]
    random.seed(1)
    random.shuffle(murs)
    return murs


def dessin_console(lab):
    texte = "\n " + "_" * (2 * LARGEUR - 1) + "\n"
    for i in range(HAUTEUR):
        texte += "|"
        for j in range(LARGEUR):
            bas = "_" if lab[i][j].sud else " "
            texte += bas + ("|" if lab[i][j].est else bas)
        texte += "\n"
    return texte


def labyrinthe(hauteur, largeur):
    lab = base_labyrinthe(hauteur, largeur)
    murs = murs_aleatoires(hauteur, largeur)
    while len(murs) > 0:
        i, j, direction = murs.pop()
        k, l = (i, j + 1) if direction == "est" else (i + 1, j)
        petite, grande = sorted((lab[i][j].zone, lab[k][l].zone))
        if petite < grande:
            if direction == "est":
                lab[i][j].est = False
            else:
                lab[i][j].sud = False
            for a in range(hauteur):
                for b in range(largeur):
                    if lab[a][b].zone == grande:
                        lab[a][b].zone = petite
    return lab


assert (
    dessin_console(labyrinthe(HAUTEUR, LARGEUR))
    == """
 ___________________
|    _|  ___| |__ | |
|_|  _|__ |__  _____|
|     |____ |     | |
|_|_|_________|_|___|
"""
)
