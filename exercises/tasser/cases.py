from structures import as_list

from grader.cases import hide, rng, section, show, text

CALL = "tasser(t)\nt"

section(text("Tableaux", en="Arrays"), hint=text("`t = …` ne modifie pas le tableau.", en="`t = …` changes no array."))
as_list(show(CALL, t=[0, 4, 0, 0, 2, 8]))
for t in ([], [0], [5], [1, 0], [0, 1], [0, 0, -1], [3, 1, 2]):
    as_list(hide(CALL, t=t))
for size in range(4, 12):
    as_list(hide(CALL, t=[rng.choice([0, rng.randint(-9, 9)]) for _ in range(size)]))
