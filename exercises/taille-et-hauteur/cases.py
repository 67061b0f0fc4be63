from structure_samples import leaf, random_tree
from structures import as_tree, tree_figure

from grader.cases import hide, illustration, rng, section, show, text

EXAMPLE = ("A", ("B", leaf("D"), ("E", leaf("G"), None)), ("C", None, leaf("F")))
TREES = [None, leaf(0), (1, (2, leaf(3), None), None), (1, None, (1, None, leaf(1))), (5, leaf(2), (8, leaf(6), None))]
TREES += [random_tree(rng.randint(size, size + 4)) for size in (5, 10, 15)]

for title, call in [
    (text("La taille", en="Size"), "taille(arbre)"),
    (text("La hauteur", en="Height"), "hauteur(arbre)"),
]:
    section(title)
    as_tree(show(call, arbre=EXAMPLE))
    for tree in TREES:
        as_tree(hide(call, arbre=tree))


@illustration
def exemple():
    title = text("La racine est A ; les feuilles sont D, G et F.", en="The root is A; the leaves are D, G and F.")
    return [tree_figure(title, EXAMPLE)]
