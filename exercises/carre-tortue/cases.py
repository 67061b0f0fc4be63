from grader.cases import hide, rng, section, show, text

section(
    text("Le carré", en="The square"),
    hint=text("La taille du carré dépend de `cote`.", en="The size of the square depends on `cote`."),
)
show("carre(100)")
show("carre(40)")
for side in [10, 250, *rng.sample(range(41, 100), 3), *rng.sample(range(101, 200), 3)]:
    hide("carre(cote)", cote=side)
