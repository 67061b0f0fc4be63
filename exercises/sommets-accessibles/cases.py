from structure_samples import graph_of, letters, random_graph
from structures import as_graph, graph_figure

from grader.cases import hide, illustration, rng, section, show, text

CALL = "accessibles(graphe, depart)"
EXAMPLE = graph_of("ABCDEF", ["AB", "BD", "BC", "DA", "CE", "FE"])
POSITIONS = {"A": (0, 0), "B": (1.2, 0), "C": (2.4, 0), "D": (0.6, 1), "E": (2.4, 1), "F": (3.6, 1)}


def add(declare, graph, start, positions=None):
    case = declare(CALL, graphe=graph, depart=start).any_order().strict()
    as_graph(case, result="vertices", directed=True, positions=positions)


section(text("Sans revenir sur ses pas", en="With no way back"))
add(show, EXAMPLE, "F", POSITIONS)
add(hide, graph_of("AB", ["BA"]), "A")
add(hide, graph_of("ABCDE", ["AB", "BC", "CD", "DE"]), "B")
add(hide, graph_of("ABCDEF", ["AB", "AC", "BD", "CE", "CF"]), "A")
add(hide, {"Lyon": ["Dijon"], "Dijon": ["Metz"], "Metz": []}, "Lyon")

section(text("Des sommets rencontrés plusieurs fois", en="Vertices that are met several times"), points=2)
add(show, EXAMPLE, "A", POSITIONS)
add(hide, graph_of("A", ["AA"]), "A")
add(hide, graph_of("ABCD", ["AB", "AC", "BD", "CD"]), "A")
add(hide, graph_of("ABC", ["AB", "AC", "BC", "CB"]), "A")
for count in (5, 7, 8, 10, 12):
    graph = random_graph(letters(count), count + 3)
    add(hide, graph, rng.choice([vertex for vertex in graph if graph[vertex]]))
hide("[sorted(accessibles(graphe, depart)) for depart in 'BFC']", graphe=EXAMPLE)


@illustration
def exemple():
    title = text("Depuis A, tout est accessible, sauf F.", en="From A, all are reachable but F.")
    return [graph_figure(title, EXAMPLE, positions=POSITIONS)]
