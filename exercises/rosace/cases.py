from grader.cases import hide, rng, section, show, text

section(
    text("Un angle entier", en="A whole angle"),
    points=2,
    hint=text("L'angle dépend du nombre de carrés.", en="The angle depends on the number of squares."),
)
show("rosace(3, 80)")
show("rosace(12, 100)")
for squares in [1, 2, *rng.sample([5, 6, 8, 9, 10, 15], 3)]:
    hide("rosace(n, cote)", n=squares, cote=rng.randint(50, 120))

section(
    text("Un angle à virgule", en="A decimal angle"),
    hint=text("N'arrondissez pas l'angle.", en="Do not round the angle."),
)
show("rosace(7, 100)")
for squares in rng.sample([11, 13, 14, 16, 17], 2):
    hide("rosace(n, cote)", n=squares, cote=rng.randint(80, 120))
