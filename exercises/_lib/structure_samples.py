"""Trees and graphs for cases, as the plain data that `structures` takes. Random ones are drawn from `rng`."""

import itertools
import string

from grader.cases import rng


def leaf(value):
    return (value, None, None)


def tree_of(values):
    """Return a tree of a random shape, whose infix order is that of `values`."""
    if not values:
        return None
    root = rng.randrange(len(values))
    return (values[root], tree_of(values[:root]), tree_of(values[root + 1 :]))


def random_tree(size):
    return tree_of(rng.sample(range(1, 100), size))


def letters(count):
    return list(string.ascii_uppercase[:count])


def graph_of(vertices, arcs, both_ways=False):
    """Return the dictionary of successors, each list in the order of `arcs`."""
    graph = {vertex: [] for vertex in vertices}
    for start, end in arcs:
        graph[start].append(end)
        if both_ways:
            graph[end].append(start)
    return graph


def random_graph(vertices, arc_count, both_ways=False):
    """Return a graph with no arc from a vertex to itself, and none twice."""
    pairs = itertools.combinations(vertices, 2) if both_ways else itertools.permutations(vertices, 2)
    return graph_of(vertices, rng.sample(list(pairs), arc_count), both_ways)
