from structure_samples import leaf, tree_of
from structures import as_tree, tree_figure

from grader.cases import hide, illustration, rng, section, show, text

CALL = "inserer(arbre, x)"
EXAMPLE = (8, (3, leaf(1), leaf(6)), leaf(11))

section(text("Insérer", en="Inserting"), points=2)
as_tree(show(CALL, arbre=EXAMPLE, x=5))
as_tree(show(CALL, arbre=EXAMPLE, x=3))
for tree, added in [(None, 4), (leaf(0), -1), (leaf(0), 1), (leaf(2), 2), (EXAMPLE, 11), (EXAMPLE, 9)]:
    as_tree(hide(CALL, arbre=tree, x=added))
for size in (5, 8, 12, 15):
    added, *values = rng.sample(range(100), size + 1)
    as_tree(hide(CALL, arbre=tree_of(sorted(values)), x=added))

section(text("Construire", en="Building"))
as_tree(show("construire(valeurs)", valeurs=[4, 7, 2, 5]))
for values in [[], [1, 2, 3, 4], [5, 2, 5, 8, 2], rng.sample(range(100), 7), rng.choices(range(20), k=12)]:
    as_tree(hide("construire(valeurs)", valeurs=values))


@illustration
def exemple():
    after = text(
        "Après l'insertion de 5 : à gauche de 8, à droite de 3, à gauche de 6.",
        en="After inserting 5: left of 8, right of 3, left of 6.",
    )
    return [
        tree_figure(text("Avant l'insertion de 5", en="Before inserting 5"), EXAMPLE),
        tree_figure(after, (8, (3, leaf(1), (6, leaf(5), None)), leaf(11))),
    ]
