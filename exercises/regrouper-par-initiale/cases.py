from grader.cases import hide, rng, section, show, text

CALL = "regrouper(mots)"
WORDS = "bit boucle binaire code cle chaine liste ligne octet pile pixel python table tri tuple".split()

section(text("Un mot par initiale", en="One word for each initial"))
show(CALL, mots=["octet", "bit"]).strict()
for mots in ([], ["a"], rng.sample(["code", "liste", "pile", "tri", "web", "zone"], 4)):
    hide(CALL, mots=mots).strict()

section(
    text("Plusieurs mots par initiale", en="Several words for an initial"),
    points=3,
    hint=text("Gardez l'ordre des mots, et leurs répétitions.", en="Keep the order of the words, and their repeats."),
)
show(CALL, mots=["pixel", "tri", "pile", "code", "table"]).strict()
for mots in (["tri", "tri"], ["tuple", "tri", "table"], ["bit", "code", "boucle", "bit"]):
    hide(CALL, mots=mots).strict()
for size in (6, 9, 12, 20):
    hide(CALL, mots=rng.choices(WORDS, k=size)).strict()
