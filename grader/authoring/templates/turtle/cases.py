from grader.cases import hide, rng, section, show

# Chaque cas commence sur une page blanche. Son dessin est comparé à celui de solution.py.
section("L'exemple")
show("escalier(3, 40)")

section("D'autres escaliers", points=3)
for marches in (1, 2, 5, 10):
    hide("escalier(marches, taille)", marches=marches, taille=rng.randint(10, 30))
