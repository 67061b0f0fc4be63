from itertools import combinations, pairwise

from structure_samples import graph_of, letters
from structures import as_graph, graph_figure

from grader.cases import hide, illustration, rng, section, show, text

CALL = "a_un_cycle(graphe)"
DIAMOND = graph_of("ABCD", ["AB", "AC", "BD", "CD"])
LOOP = graph_of("ABCD", ["AB", "BD", "DC", "CA"])
POSITIONS = {"A": (0, 0.6), "B": (1, 0), "C": (1, 1.2), "D": (2, 0.6)}


def add(declare, graph, positions=None):
    as_graph(declare(CALL, graphe=graph).strict(), result=None, directed=True, positions=positions)


def drawn_at_random(count, has_cycle):
    """Arcs that all follow one order of the vertices make no cycle."""
    order = rng.sample(letters(count), count)
    arcs = rng.sample(list(combinations(order, 2)), count + 1)
    if has_cycle:
        ring = rng.sample(order, rng.randint(3, 4))
        arcs += [arc for arc in pairwise([*ring, ring[0]]) if arc not in arcs]
    return graph_of(letters(count), arcs)


section(text("Depuis le premier sommet", en="From the first vertex"), points=2)
add(show, DIAMOND, POSITIONS)
add(show, LOOP, POSITIONS)
for vertices, arcs in [("A", []), ("A", ["AA"]), ("AB", ["AB", "BA"]), ("ABC", ["AB", "AC", "CB"])]:
    add(hide, graph_of(vertices, arcs))
add(hide, graph_of("ABCDE", ["AB", "AC", "CD", "DE", "EC"]))

section(text("Dans tout le graphe", en="In the whole graph"), points=2)
add(hide, {})
add(hide, graph_of("ABC", ["BA", "CB"]))
add(hide, graph_of("ABCDE", ["BC", "CD", "DB", "DE"]))
for count in (6, 8, 10):
    add(hide, drawn_at_random(count, has_cycle=False))
    add(hide, drawn_at_random(count, has_cycle=True))

section(text("Beaucoup de chemins", en="Many paths"))
pairs = [(f"A{rank}", f"B{rank}") for rank in range(24)]
ladder = graph_of(
    [vertex for pair in pairs for vertex in pair],
    [(start, end) for starts, ends in pairwise(pairs) for start in starts for end in ends],
)
hide(CALL, graphe=ladder).strict()
hide(CALL, graphe=ladder | {"B0": ["A1", "B1", "B0"]}).strict()


@illustration
def exemple():
    title = text(
        "Pas de cycle : aucun chemin ne revient à son départ.", en="No cycle: no path comes back to its start."
    )
    return [graph_figure(title, DIAMOND, positions=POSITIONS)]
