from structures import as_linked_list, linked_list_figure

from grader.cases import hide, illustration, rng, section, show, text

EXAMPLE = [7, 2, 9]


def numbers(count):
    return rng.sample(range(10, 100), count)


section(text("La longueur", en="The length"))
as_linked_list(show("longueur(liste)", liste=EXAMPLE))
for values in [[], [4], [0, 0, 0, 0], numbers(rng.randint(5, 8)), numbers(rng.randint(9, 14))]:
    as_linked_list(hide("longueur(liste)", liste=values))
as_linked_list(hide("(longueur(liste), liste)", liste=numbers(3)))

section(text("L'élément d'indice i", en="The item at index i"), points=2)
as_linked_list(show("element(liste, i)", liste=EXAMPLE, i=1))
as_linked_list(show("element(liste, i)", liste=EXAMPLE, i=3))
for count, index in [(0, 0), (1, 0), (4, 0), (4, 3), (2, 6), (8, rng.randint(2, 6)), (12, rng.randint(5, 10))]:
    as_linked_list(hide("element(liste, i)", liste=numbers(count), i=index))
as_linked_list(hide("(element(liste, 2), liste)", liste=numbers(4)))


@illustration
def exemple():
    return [linked_list_figure(text("Une liste de trois maillons", en="A list of three links"), EXAMPLE)]
