from itertools import pairwise

from structure_samples import graph_of, letters
from structures import as_graph, graph_figure

from grader.cases import hide, illustration, rng, section, show, text

EXAMPLE = graph_of("ABCDEFGH", ["AB", "AC", "BD", "CE", "DE", "DF", "EF", "GH"], both_ways=True)
POSITIONS = {"A": (0, 0.5), "B": (1, 0), "C": (1, 1), "D": (2, 0), "E": (2, 1), "F": (3, 0.5), "G": (4, 0), "H": (4, 1)}


def any_shortest_path(got, expected, graphe, depart, arrivee):
    if expected is None:
        assert got is None, text(
            "Il n'y a pas de chemin : il faut renvoyer `None`.", en="There is no path: return `None`."
        )
        return
    assert got is not None, text(
        "Il existe un chemin, mais votre fonction renvoie `None`.",
        en="There is a path, but your function returns `None`.",
    )
    is_path = isinstance(got, list) and got and all(isinstance(vertex, str) and vertex in graphe for vertex in got)
    assert is_path, text(
        "Un chemin est une liste non vide de sommets du graphe.",
        en="A path is a non-empty list of the graph's vertices.",
    )
    assert (got[0], got[-1]) == (depart, arrivee), text(
        f"Votre chemin va de {got[0]} à {got[-1]}, et non de {depart} à {arrivee}.",
        en=f"Your path goes from {got[0]} to {got[-1]}, not from {depart} to {arrivee}.",
    )
    for start, end in pairwise(got):
        assert end in graphe[start], text(
            f"Aucune arête ne relie {start} à {end}.", en=f"No edge joins {start} to {end}."
        )
    assert len(got) == len(expected), text(
        f"Votre chemin est de longueur {len(got) - 1}, alors qu'il en existe un de longueur {len(expected) - 1}.",
        en=f"Your path has length {len(got) - 1}, but there is one of length {len(expected) - 1}.",
    )


def add(declare, graph, start, end, judge=any_shortest_path):
    call = "plus_court_chemin(graphe, depart, arrivee)"
    case = declare(call, judge, graphe=graph, depart=start, arrivee=end).strict()
    as_graph(case, result="path", positions=POSITIONS if graph is EXAMPLE else None)


def ring_with_shortcuts(count):
    """Return a graph with many paths of different lengths, and two vertices that are opposite on its ring."""
    ring = rng.sample(letters(count), count)
    edges = list(pairwise([*ring, ring[0]]))
    edges += [(ring[index], ring[index + 2]) for index in rng.sample(range(count - 2), count // 3)]
    rng.shuffle(edges)
    return graph_of(letters(count), edges, both_ways=True), ring[0], ring[count // 2]


section(text("Un seul chemin, ou aucun", en="One path, or none"))
add(show, EXAMPLE, "A", "G", judge=None)  # With a judge, None would be labelled "one of the right answers".
add(hide, EXAMPLE, "H", "G")
add(hide, {"A": []}, "A", "A")
add(hide, {"A": [], "B": []}, "A", "B")
add(hide, graph_of("ABCDE", ["AB", "BC", "BD", "DE"], both_ways=True), "E", "A")
add(hide, {"Lyon": ["Dijon"], "Dijon": ["Lyon", "Metz"], "Metz": ["Dijon"]}, "Lyon", "Metz")

section(text("Le plus court de plusieurs chemins", en="The shortest of several paths"), points=3)
add(show, EXAMPLE, "A", "D")
add(show, EXAMPLE, "A", "F")
for start, end in ["AE", "DD", "FB", "DE"]:
    add(hide, EXAMPLE, start, end)
for count in (6, 8, 9, 11, 14):
    add(hide, *ring_with_shortcuts(count))


@illustration
def exemple():
    title = text("De A à F, il y a deux plus courts chemins.", en="From A to F, there are two shortest paths.")
    return [graph_figure(title, EXAMPLE, positions=POSITIONS)]
