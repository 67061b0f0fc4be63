from structure_samples import random_graph
from structures import as_graph, graph_figure

from grader.cases import ask_choice, hide, illustration, rng, section, show, text

EXAMPLE = {0: [1, 2], 1: [2], 2: [0, 3], 3: []}
POSITIONS = {0: (0, 1), 1: (0.7, 0), 2: (1.4, 1), 3: (2.6, 1)}
GRAPHS = [{0: []}, {0: [0]}, {0: [], 1: [], 2: []}, {2: [1, 0], 0: [], 1: [1]}]
GRAPHS += [random_graph(rng.sample(range(count), count), count + 2) for count in (4, 5, 7)]


def matrix_of(graph):
    return [[int(end in graph[start]) for end in range(len(graph))] for start in range(len(graph))]


section(text("Vers la matrice", en="To the matrix"), points=2)
as_graph(show("vers_matrice(graphe)", graphe=EXAMPLE).strict(), directed=True, positions=POSITIONS)
for graph in GRAPHS:
    as_graph(hide("vers_matrice(graphe)", graphe=graph).strict(), directed=True)

section(text("Vers les listes de successeurs", en="To the successor lists"), points=2)
as_graph(show("vers_listes(matrice)", matrice=matrix_of(EXAMPLE)).strict(), directed=True, positions=POSITIONS)
for graph in GRAPHS:
    as_graph(hide("vers_listes(matrice)", matrice=matrix_of(graph)).strict(), directed=True)

ask_choice(
    "lecture",
    right=[
        text(
            "La somme de toutes les cases est le nombre d'arcs.", en="The sum of all the cells is the number of arcs."
        ),
        text(
            "La somme de la colonne j est le nombre d'arcs qui arrivent en j.",
            en="The sum of column j is the number of arcs that end at j.",
        ),
    ],
    wrong=[
        text("matrice[i][j] est toujours égal à matrice[j][i].", en="matrice[i][j] always equals matrice[j][i]."),
        text("Plus il y a d'arcs, plus la matrice a de cases.", en="The more arcs there are, the more cells it has."),
    ],
)


@illustration
def exemple():
    return [
        graph_figure(
            text("Quatre sommets et cinq arcs", en="Four vertices and five arcs"), EXAMPLE, positions=POSITIONS
        )
    ]
