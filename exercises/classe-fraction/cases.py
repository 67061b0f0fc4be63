from grader.cases import hide, rng, section, show, text

PARTS = "f = Fraction(a, b)\n(f.numerateur, f.denominateur)"
EQUAL = "Fraction(a, b) == Fraction(c, d)"
SUM = "f = Fraction(a, b) + Fraction(c, d)\n(f.numerateur, f.denominateur)"


def not_zero():
    return rng.choice([-1, 1]) * rng.randint(2, 12)


section(text("Simplifier", en="Reducing"), points=2)
show(PARTS, a=6, b=-8).strict()
for a, b in [(0, 5), (-4, -6), (3, -1), (-5, 1), (2 * 10**20 + 2, 4)]:
    hide(PARTS, a=a, b=b).strict()
for _ in range(2):
    factor = not_zero()
    hide(PARTS, a=factor * not_zero(), b=factor * not_zero()).strict()

section(text("Écrire", en="Writing"))
show("(str(Fraction(-3, 4)), str(Fraction(10, 5)))")
hide("(str(Fraction(0, 7)), str(Fraction(1, 2)), str(Fraction(6, -3)))")
hide("str(Fraction(a, b))", a=not_zero(), b=13)

section(text("Comparer", en="Comparing"))
a, b, factor = not_zero(), not_zero(), not_zero()
hide(EQUAL, a=a, b=b, c=a * factor, d=b * factor)
hide(EQUAL, a=1, b=2, c=1, d=3)
hide(EQUAL, a=1, b=3, c=-1, d=3)
hide(EQUAL, a=10**20 + 1, b=10**20, c=1, d=1)

section(text("Additionner", en="Adding"), points=2)
show(SUM, a=1, b=6, c=1, d=3)
hide(SUM, a=2, b=5, c=-2, d=5)
hide(
    "f, g = Fraction(1, 2), Fraction(2, 3)\nsomme = f + g + f\n[(x.numerateur, x.denominateur) for x in (f, g, somme)]"
)
for _ in range(3):
    hide(SUM, a=not_zero(), b=not_zero(), c=not_zero(), d=not_zero())
