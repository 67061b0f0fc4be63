from grader.cases import hide, rng, section, show, text

NEAREST = "plus_proche(points, cible)"


def random_point():
    return rng.randint(-30, 30), rng.randint(-30, 30)


def points_without_ties(count, target):
    """Rounding could decide a tie between two points either way."""
    points = [random_point() for _ in range(count)]
    return list({(x - target[0]) ** 2 + (y - target[1]) ** 2: (x, y) for x, y in points}.values())


section(text("La distance", en="The distance"))
show("distance(a, b)", a=(1, 2), b=(4, 6))
hide("distance(a, b)", a=(3, -7), b=(3, -7))
for _ in range(4):
    hide("distance(a, b)", a=random_point(), b=random_point())

section(
    text("Le point le plus proche", en="The nearest point"),
    points=2,
    hint=text("Pensez aux égalités, et aux points très éloignés.", en="Think of ties, and of points very far away."),
)
show(NEAREST, points=[(0, 0), (5, 4), (9, 1)], cible=(6, 2)).strict()
show(NEAREST, points=[(8, 8), (2, 0), (0, 2)], cible=(0, 0)).strict()
hide(NEAREST, points=[(4, 4)], cible=(1, 1)).strict()
hide(NEAREST, points=[(1, 0), (0, 1), (-1, 0)], cible=(0, 0)).strict()
hide(NEAREST, points=[(5, 0), (3, 3)], cible=(0, 0)).strict()
hide(NEAREST, points=[(1, 2), (7, 7), (2, 2)], cible=(2, 2)).strict()
hide(NEAREST, points=[(9_000_000, 0), (0, -4_000_000), (6_000_000, 5)], cible=(0, 0)).strict()
for count in (4, 6, 10, 20):
    target = random_point()
    hide(NEAREST, points=points_without_ties(count, target), cible=target).strict()
