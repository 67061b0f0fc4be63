from structures import as_linked_list, linked_list_figure

from grader.cases import hide, illustration, rng, section, show, text

CALL = "inserer(liste, i, valeur)"
EXAMPLE = [7, 2, 9]


def hidden(code, count, index):
    value, *values = rng.sample(range(10, 100), count + 1)
    as_linked_list(hide(code, liste=values, i=index, valeur=value))


section(text("En tête", en="At the head"))
as_linked_list(show(CALL, liste=EXAMPLE, i=0, valeur=5))
for count in (0, 1, 5):
    hidden(CALL, count, 0)

section(text("Au milieu et à la fin", en="In the middle and at the end"), points=2)
as_linked_list(show(CALL, liste=EXAMPLE, i=2, valeur=5))
as_linked_list(hide(CALL, liste=[3, 3, 8, 3], i=3, valeur=3))
for count, index in [(1, 1), (3, 1), (4, 4), (7, rng.randint(3, 6)), (10, rng.randint(4, 9))]:
    hidden(CALL, count, index)

section(
    text("Sans recopier la liste", en="Without copying the list"),
    hint=text("Les anciens maillons restent dans la liste.", en="The old links stay in the list."),
)
hidden(CALL + "\nliste", 4, 2)
hidden(CALL + ".suivant is liste", 3, 0)
hidden("deuxieme = liste.suivant\n" + CALL + ".suivant.suivant is deuxieme", 3, 1)


@illustration
def exemple():
    return [
        linked_list_figure(text("Avant", en="Before"), EXAMPLE),
        linked_list_figure(text("Après inserer(liste, 2, 5)", en="After inserer(liste, 2, 5)"), [7, 2, 5, 9]),
    ]
