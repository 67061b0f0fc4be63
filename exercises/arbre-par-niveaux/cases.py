from structure_samples import leaf, random_tree
from structures import as_tree, tree_figure

from grader.cases import hide, illustration, section, show, text

CALL = "largeur(arbre)"
EXAMPLE = ("A", ("B", leaf("D"), ("E", leaf("G"), None)), ("C", None, leaf("F")))

section(text("De petits arbres", en="Small trees"))
as_tree(show(CALL, arbre=(5, leaf(8), leaf(2))))
for tree in [None, leaf(0), (1, (2, leaf(3), None), None), (1, None, (2, leaf(3), None)), (4, leaf(4), leaf(4))]:
    as_tree(hide(CALL, arbre=tree))

section(text("Plusieurs niveaux", en="Several levels"), points=2)
as_tree(show(CALL, arbre=EXAMPLE))
as_tree(hide(CALL, arbre=(1, (2, leaf(4), leaf(5)), (3, leaf(6), leaf(7)))))
for size in (6, 8, 11, 14, 18):
    as_tree(hide(CALL, arbre=random_tree(size)))


@illustration
def exemple():
    title = text("En largeur : A, puis B et C, puis D, E et F, puis G.", en="Breadth first: A; B, C; D, E, F; then G.")
    return [tree_figure(title, EXAMPLE)]
