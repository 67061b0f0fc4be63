import numpy as np

from grader.cases import hide, rng, section, show, text

section(text("Le clignotant", en="The blinker"))
show("suivante(grille)", grille=np.array([[0, 0, 0], [1, 1, 1], [0, 0, 0]]))

section(text("D'autres grilles", en="Other grids"), points=3)
hide("suivante(grille)", grille=np.array([[1]]))
for rows, columns in ((2, 5), (6, 4), (12, 15)):
    hide("suivante(grille)", grille=np.array([rng.choices((0, 1), k=columns) for _ in range(rows)]))
hide("suivante(grille); grille", grille=np.array([[0, 1, 0], [0, 1, 0], [0, 1, 0]]))
