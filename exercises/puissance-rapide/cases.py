from grader.cases import ask_choice, hide, rng, section, show, text

POWER = "puissance(x, n)"

section(text("Les petits exposants", en="Small exponents"))
show(POWER, x=2, n=10).strict()
show(POWER, x=-3, n=5).strict()
for base, exponent in [(7, 0), (0, 0), (0, 3), (9, 1), (-2, 6)]:
    hide(POWER, x=base, n=exponent).strict()
for exponent in rng.sample(range(2, 16), 3):
    hide(POWER, x=rng.randint(2, 12), n=exponent).strict()

section(
    text("Les grands exposants", en="Large exponents"),
    points=3,
    hint=text("Ne calculez pas deux fois la même puissance.", en="Do not compute the same power twice."),
)
for exponent in (30, rng.randint(60, 120), rng.randint(300, 700), 1023, 2000):
    hide(POWER, x=rng.choice([-3, 2, 3, 5]), n=exponent).strict().size(exponent)

ask_choice(
    "cout",
    right=[text("Il augmente de 1.", en="It grows by 1.")],
    wrong=[
        text("Il double.", en="It doubles."),
        text("Il est multiplié par 4.", en="It is multiplied by 4."),
        text("Il ne change pas.", en="It does not change."),
    ],
)
