from structures import as_list

from grader.cases import ask_value, hide, rng, section, show, text

WORDS = ["si", "bit", "code", "liste", "pixel", "boucle", "tableau", "variable"]

ask_value("lecture", "[2 * x for x in t if x < 10]", t=[rng.randint(6, 9), 10, rng.randint(1, 4), rng.randint(11, 19)])

section(text("Transformer : les carrés", en="Transforming: the squares"))
as_list(show("carres(n)", n=4))
for n in (0, 1, rng.randint(5, 9), rng.randint(10, 15)):
    as_list(hide("carres(n)", n=n))

section(text("Filtrer : les mots longs", en="Filtering: the long words"))
LONG_WORDS = "mots_longs(mots, taille)"
as_list(show(LONG_WORDS, mots=["un", "octet", "a", "huit", "bits"], taille=4).strict())
for mots, taille in (([], 3), (["si", "ou"], 3), (["oui", "a", "oui"], 1)):
    as_list(hide(LONG_WORDS, mots=mots, taille=taille).strict())
for size in (6, 9):
    as_list(hide(LONG_WORDS, mots=rng.choices(WORDS, k=size), taille=rng.randint(4, 6)).strict())

section(
    text("Les deux à la fois : les moitiés", en="Both at once: the halves"),
    hint=text("Les moitiés sont des entiers, et 0 est pair.", en="The halves are integers, and 0 is even."),
)
HALVES = "moities_des_pairs(nombres)"
as_list(show(HALVES, nombres=[8, 3, 20, 7, 2]).strict())
for nombres in ([], [1, 5, -3], [0, -4, 6, 6]):
    as_list(hide(HALVES, nombres=nombres).strict())
for size in (6, 10):
    as_list(hide(HALVES, nombres=[rng.randint(-30, 60) for _ in range(size)]).strict())
