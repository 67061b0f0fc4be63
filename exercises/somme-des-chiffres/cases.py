from grader.cases import ask_value, hide, rng, section, show, text

SUM = "somme_chiffres(n)"
PROGRAM = """def mystere(n):
    if n > 0:
        mystere(n // 10)
        print(n)

mystere(nombre)"""

section(
    text("La somme des chiffres", en="The sum of the digits"),
    points=3,
    hint=text("Essayez 0, 10 et un très grand nombre.", en="Try 0, 10 and a very large number."),
)
show(SUM, n=472).strict()
show(SUM, n=8).strict()
for number in [0, 1, 9, 10, 1000, 9009, 10**30 - 1]:
    hide(SUM, n=number).strict()
for digits in (2, 3, 6, 12, 25):
    hide(SUM, n=rng.randrange(10 ** (digits - 1), 10**digits)).strict()

ask_value("ordre", PROGRAM, nombre=rng.randint(123, 987))
