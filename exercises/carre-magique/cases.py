from grader.cases import hide, rng, section, show, text

ORDINARY = [[1, 2, 3], [4, 5, 10], [6, 9, 20]]  # No two rows, columns or diagonals have the same sum.


def random_square(size):
    return [[rng.randint(1, 30) for _ in range(size)] for _ in range(size)]


def magic_square():
    """Five rows. Each row, column and diagonal meets every one of the tens, and every one of the units, once."""
    tens, units = rng.sample(range(10, 100, 10), 5), rng.sample(range(10), 5)
    return [[tens[(i + 2 * j) % 5] + units[(2 * i + j) % 5] for j in range(5)] for i in range(5)]


def spoilt_square(raised, lowered):
    """A magic square with 1 added to some cells and taken from others."""
    square = magic_square()
    for i, j in raised:
        square[i][j] += 1
    for i, j in lowered:
        square[i][j] -= 1
    return square


section(text("Une colonne", en="A column"))
show("somme_colonne(carre, j)", carre=ORDINARY, j=1)
for size, j in ((1, 0), (4, 3), (5, rng.randrange(4))):
    hide("somme_colonne(carre, j)", carre=random_square(size), j=j)

section(text("Les deux diagonales", en="The two diagonals"))
for call in ("somme_diagonale(carre)", "somme_antidiagonale(carre)"):
    show(call, carre=ORDINARY)
    for size in (1, 4):
        hide(call, carre=random_square(size))

section(
    text("Magique ou non ?", en="Magic or not?"),
    points=2,
    hint=text(
        "Un carré peut n'échouer que par ses lignes, par ses colonnes, ou par une seule diagonale.",
        en="A square may fail only by its rows, by its columns, or by a single diagonal.",
    ),
)
show("est_magique(carre)", carre=[[2, 7, 6], [9, 5, 1], [4, 3, 8]])
show("est_magique(carre)", carre=ORDINARY)
magic = [[[7]], [[3, 3], [3, 3]], magic_square()]
wrong_rows = [spoilt_square([(1, 2)], [(4, 2)]), spoilt_square([(3, 2)], [(4, 2)])]
wrong_columns = [spoilt_square([(2, 0)], [(2, 1)]), spoilt_square([(2, 3)], [(2, 4)])]
wrong_diagonals = [
    spoilt_square([(0, 0), (1, 2)], [(0, 2), (1, 0)]),
    spoilt_square([(0, 4), (1, 2)], [(0, 2), (1, 4)]),
    [[2, 3, 2], [3, 1, 3], [2, 3, 2]],  # The diagonals agree with each other, but not with the rest.
]
for carre in magic + wrong_rows + wrong_columns + wrong_diagonals:
    hide("est_magique(carre)", carre=carre)
