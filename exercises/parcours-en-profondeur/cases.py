from structure_samples import leaf, random_tree
from structures import as_tree, tree_figure

from grader.cases import ask_choice, hide, illustration, section, show, text

EXAMPLE = ("A", ("B", leaf("D"), leaf("E")), ("C", None, leaf("F")))
TREES = [None, leaf(0), (1, (2, None, leaf(1)), (3, leaf(2), None)), random_tree(6), random_tree(10), random_tree(15)]

for title, call in [
    (text("Le parcours préfixe", en="Prefix order"), "prefixe(arbre)"),
    (text("Le parcours infixe", en="Infix order"), "infixe(arbre)"),
    (text("Le parcours suffixe", en="Postfix order"), "suffixe(arbre)"),
]:
    section(title)
    as_tree(show(call, arbre=EXAMPLE))
    for tree in TREES:
        as_tree(hide(call, arbre=tree))

ask_choice(
    "proprietes",
    right=[
        text("Le parcours suffixe finit par la racine.", en="The postfix order ends with the root."),
        text("Les trois parcours ont la même longueur.", en="The three orders have the same length."),
    ],
    wrong=[
        text(
            "La racine est au milieu exact du parcours infixe.",
            en="The root is right in the middle of the infix order.",
        ),
        text(
            "Le parcours suffixe est le parcours préfixe lu à l'envers.",
            en="The postfix order is the prefix order read backwards.",
        ),
    ],
)


@illustration
def exemple():
    return [tree_figure(text("L'arbre des exemples", en="The tree of the examples"), EXAMPLE)]
