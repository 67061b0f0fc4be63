from structures import as_list

from grader.cases import hide, rng, section, show, text

CALL = "moyenne(notes)"

section(
    text("Au moins une note", en="At least one mark"),
    points=3,
    hint=text("N'arrondissez pas le résultat.", en="Do not round the result."),
)
as_list(show(CALL, notes=[12, 15, 9]), result=None)
as_list(show(CALL, notes=[10, 15]), result=None)
for notes in ([17], [0, 20], [10, 10, 11], [8.5, 12.25, 14]):
    as_list(hide(CALL, notes=notes), result=None)
for size in (4, 7, 9, 12):
    as_list(hide(CALL, notes=[rng.randint(0, 20) for _ in range(size)]), result=None)

section(
    text("Aucune note, ou des zéros", en="No marks, or zeros"),
    hint=text("Avoir 0 de moyenne, ce n'est pas être sans note.", en="A mean of 0 is not the same as no marks."),
)
as_list(show(CALL, notes=[]), result=None)
for notes in ([0], [0, 0, 0]):
    as_list(hide(CALL, notes=notes), result=None)
