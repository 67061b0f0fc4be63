from structures import graph_figure

from grader.cases import (
    ask_choice,
    ask_tests,
    ask_text,
    ask_value,
    checkpoint,
    hide,
    illustration,
    rng,
    section,
    show,
    text,
)

NAMES = ["Anis", "Buis", "Chou", "Gui", "Houx", "If", "Iris", "Jonc", "Lin", "Lys", "Orme", "Pin", "Rose", "Thym"]
# The tree of colonies.csv, as (name, mother, honey).
GIVEN = [("Iris", "", 18), ("Thym", "Iris", 22), ("Houx", "Iris", 9), ("Lin", "Thym", 15)]
GIVEN += [("Buis", "Iris", 12), ("Orme", "Houx", 20), ("Pin", "Thym", 0), ("Anis", "Orme", 7)]

LOAD = 'from rucher import charger\niris = charger("colonies.csv")\n'
BUILD = "from rucher import construire\ncolonie = construire(lignes)\n"


def apiary(mothers):
    """Return the rows of a founder and of one more colony for each item of `mothers`, the index of its mother's row."""
    names = rng.sample(NAMES, len(mothers) + 1)
    mother_names = ["", *(names[index] for index in mothers)]
    return [(name, mother, rng.randint(1, 30)) for name, mother in zip(names, mother_names, strict=True)]


def random_apiary(size):
    return apiary([rng.randrange(row) for row in range(1, size)])


def bushy_apiary():
    """Return three daughters who all have daughters, and a fourth generation under the middle one."""
    return apiary([0, 0, 0, 3, 2, 1, 2, 1, 5])


def apiaries():
    return [apiary([]), apiary([0, 1, 2, 3]), bushy_apiary(), random_apiary(12)]


def tree_picture(rows):
    """Draw each generation on a line, with each mother centred above her daughters."""
    daughters = {name: [other for other, mother, _ in rows if mother == name] for name, _, _ in rows}
    positions, leaves = {}, []

    def place(name, depth):
        columns = [place(daughter, depth + 1) for daughter in daughters[name]]
        if not columns:
            columns = [len(leaves)]
            leaves.append(name)
        positions[name] = ((columns[0] + columns[-1]) / 2, depth)
        return positions[name][0]

    place(rows[0][0], 0)
    title = text("Chaque flèche va d'une mère à sa fille.", en="Each arrow goes from a mother to her daughter.")
    return [graph_figure(title, daughters, positions=positions, directed=True)]


def draw_given(got, expected):
    return tree_picture(GIVEN)


def hide_on(rows, code, **given):
    hide(BUILD + code, lignes=rows, **given).drawn(lambda got, expected: tree_picture(rows))


@illustration
def arbre():
    return tree_picture(GIVEN)


# One row a line: on a single line, the list is wider than the page's column.
listing = "".join(f"    {row!r},\n" for row in apiary([0, 0, 2, 1]))
ask_value("lecture", f"from rucher import construire\nlignes = [\n{listing}]\nconstruire(lignes).noms()")

ask_choice(
    "parcours",
    right=[text("un parcours en profondeur, dans l'ordre préfixe", en="depth first, in preorder")],
    wrong=[
        text("un parcours en profondeur, dans l'ordre suffixe", en="depth first, in postorder"),
        text("un parcours en profondeur, dans l'ordre infixe", en="depth first, in inorder"),
        text("un parcours en largeur", en="breadth first"),
    ],
)

section(text("La récolte d'une famille", en="The harvest of a family"), points=3)
show(LOAD + "iris.recolte()").drawn(draw_given)
for rows in apiaries():
    hide_on(rows, "colonie.recolte()")
hide_on(bushy_apiary(), "colonie.recolte()\n[fille.recolte() for fille in colonie.filles], colonie.miel")

checkpoint("appel", points=2)

ask_tests(
    "tests",
    against=["wrong.premiere-fille", "wrong.derniere-fille", "wrong.filles-seulement", "wrong.jamais-none"],
    points=3,
)

section(text("Chercher une colonie", en="Finding a colony"), points=3)
FOUND = "None if trouvee is None else (trouvee.nom, trouvee.miel)"
show(LOAD + 'trouvee = iris.chercher("Orme")\n' + FOUND).drawn(draw_given)
SEARCH = "trouvee = colonie.chercher(nom)\nNone if trouvee is None else trouvee.noms()"
rows = bushy_apiary()
for name in (rows[0][0], rows[3][0], rows[8][0], rows[9][0], "Sauge"):
    hide_on(rows, SEARCH, nom=name)
hide_on(apiary([]), SEARCH, nom="Sauge")
rows = random_apiary(12)
hide_on(rows, SEARCH, nom=rows[-1][0])
rows = bushy_apiary()
hide_on(rows, "colonie.chercher(nom)\ncolonie.noms()", nom=rows[-1][0])

ask_text(
    "explication",
    points=3,
    rubric=[
        text(
            "Dit que seules la colonie, sa première fille, la première fille de celle-ci… étaient trouvées",
            en="Says that only the colony, its first daughter, that one's first daughter… were found",
        ),
        text(
            "Explique que le return quitte la boucle dès le premier tour, même avec None",
            en="Explains that the return leaves the loop on its first turn, even with None",
        ),
        text(
            "Justifie la correction : après un échec, la recherche continue avec la fille suivante",
            en="Justifies the correction: after a failure, the search goes on with the next daughter",
        ),
    ],
)

section(text("La tournée des ruches", en="The round of the hives"), points=4)
show(LOAD + "tournee(iris)").drawn(draw_given)
for rows in apiaries():
    hide_on(rows, "tournee(colonie)")
hide_on(bushy_apiary(), "tournee(colonie)\ncolonie.noms()")
