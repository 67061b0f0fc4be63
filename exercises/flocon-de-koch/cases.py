from grader.cases import hide, rng, section, show, text

section(
    text("La courbe", en="The curve"),
    points=3,
    hint=text("La longueur n'est pas toujours un multiple de 3.", en="The length is not always a multiple of 3."),
)
show("koch(270, 1)")
show("koch(270, 2)")
for order in (0, 1, 2, 3, 4):
    hide("koch(longueur, n)", longueur=rng.randrange(200, 320, 3), n=order)

section(text("Le flocon", en="The snowflake"))
show("flocon(180, 2)")
for order in (0, 1, 3):
    hide("flocon(longueur, n)", longueur=rng.randint(150, 250), n=order)
