from grader.cases import hide, rng, section, show, text

COLOURS = ["red", "green", "blue", "purple", "pink", "gold"]

section(text("Le carré", en="The square"))
show("carre(100)")
for side in rng.sample(range(20, 99), 2):
    hide("carre(cote)", cote=side)

section(
    text("Les polygones", en="The polygons"),
    points=2,
    hint=text(
        "En faisant le tour du polygone, la tortue tourne de 360° en tout.",
        en="On its way round the polygon, the turtle turns by 360° in all.",
    ),
)
show("polygone(5, 80, 'orange')")
for n in (3, 4, 7, rng.randint(8, 14)):
    hide("polygone(n, cote, couleur)", n=n, cote=rng.randint(20, 70), couleur=rng.choice(COLOURS))
