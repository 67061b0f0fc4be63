import numpy as np

from grader.cases import hide, rng, section, show

# Un cas, c’est du code et ses entrées. Le tableau attendu est celui que renvoie solution.py.
# Sa forme et ses valeurs comptent, aux erreurs d’arrondi près.
section("L’exemple")
show("centrer(mesures)", mesures=np.array([[1.0, 10.0], [3.0, 30.0]]))

section("D’autres formes", points=3, hint="Chaque colonne a sa propre moyenne.")
for hauteur, largeur in [(1, 3), (4, 1), (3, 3), (5, 4)]:
    lignes = [[rng.randint(-50, 50) for _ in range(largeur)] for _ in range(hauteur)]
    hide("centrer(mesures)", mesures=np.array(lignes, dtype=float))
