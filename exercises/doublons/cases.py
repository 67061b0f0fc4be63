from grader.cases import hide, rng, section, show, text

CALL = "doublons(mots)"

section(text("Listes de mots", en="Lists of words"))
show(CALL, mots=["do", "ré", "mi", "ré", "do", "ré"]).any_order()
for mots in ([], ["la"], ["la", "la"], ["la", "si"], ["fa"] * 4):
    hide(CALL, mots=mots).any_order()
for size in range(4, 12):
    hide(CALL, mots=rng.choices(["do", "ré", "mi", "fa", "sol", "la", "si"], k=size)).any_order()
