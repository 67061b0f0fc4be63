from grader.cases import hide, rng, section, show, text

WORDS = "mots_binaires(n)"

section(text("Les mots courts", en="Short words"), hint=text("Vérifiez le cas `n = 0`.", en="Check the case `n = 0`."))
for length in (1, 2):
    show(WORDS, n=length).any_order()
for length in (0, 3):
    hide(WORDS, n=length).any_order()

section(
    text("Les mots plus longs", en="Longer words"),
    points=2,
    hint=text("Chaque appel doit construire sa propre liste.", en="Each call must build a list of its own."),
)
for length in [4, *rng.sample(range(5, 9), 3), 9]:
    hide(WORDS, n=length).any_order()
hide("[len(mots_binaires(n)), len(mots_binaires(n))]", n=rng.randint(3, 6))
