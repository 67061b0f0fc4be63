from structure_samples import leaf, tree_of
from structures import as_tree, tree_figure

from grader.cases import ask_choice, hide, illustration, rng, section, show, text

CALL = "contient(arbre, x)"
EXAMPLE = (8, (3, leaf(1), (6, leaf(4), None)), (11, None, leaf(13)))
MANY_SEARCHES = """
arbres = [None] * 1024
for pas in [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024]:
    arbres = [Noeud(i * pas + pas, arbres[i], arbres[i + 1]) for i in range(0, len(arbres), 2)]
sum(contient(arbres[0], x) for x in range(debut, debut + 1500, 5))
"""

section(text("Trouver une valeur", en="Finding a value"), points=3)
as_tree(show(CALL, arbre=EXAMPLE, x=4))
as_tree(show(CALL, arbre=EXAMPLE, x=9))
for tree, wanted in [(None, 5), (leaf(0), 0), (EXAMPLE, 8), (EXAMPLE, 13), (EXAMPLE, -2), (EXAMPLE, 20)]:
    as_tree(hide(CALL, arbre=tree, x=wanted))
for size in (5, 9, 13, 17):
    absent, *values = rng.sample(range(-20, 80), size + 1)
    tree = tree_of(sorted(values))
    as_tree(hide(CALL, arbre=tree, x=rng.choice(values)))
    as_tree(hide(CALL, arbre=tree, x=absent))

section(text("Sans tout visiter", en="Without visiting everything"))
hide(MANY_SEARCHES, debut=rng.randint(600, 900))

ask_choice(
    "cout",
    right=[
        text(
            "Si tous ses niveaux sont pleins, une recherche visite au plus 10 nœuds.",
            en="If all its levels are full, a search visits 10 nodes at most.",
        ),
        text(
            "Selon sa forme, une recherche peut devoir visiter les 1 023 nœuds.",
            en="Depending on its shape, a search may have to visit all 1,023 nodes.",
        ),
    ],
    wrong=[
        text(
            "Chercher une valeur absente oblige toujours à visiter tous les nœuds.",
            en="Searching for an absent value always means visiting every node.",
        ),
        text("Sa plus petite valeur est toujours dans une feuille.", en="Its smallest value is always in a leaf."),
    ],
)


@illustration
def exemple():
    return [tree_figure(text("Un arbre binaire de recherche", en="A binary search tree"), EXAMPLE)]
