from grader.cases import hide, rng, section, show, text

CALL = "escalier(marches, largeur, hauteur)"

section(
    text("Une seule marche", en="A single stair"),
    hint=text("Montez d'abord, puis allez vers la droite.", en="Go up first, then to the right."),
)
show("escalier(1, 80, 40)")
for _ in range(2):
    hide(CALL, marches=1, largeur=rng.randint(20, 45), hauteur=rng.randint(50, 90))

section(
    text("Tout l'escalier", en="The whole staircase"),
    points=2,
    hint=text("Chaque marche commence dans la même direction.", en="Each stair starts in the same direction."),
)
show("escalier(4, 40, 20)")
hide("escalier(2, 30, 30)")
for stairs in rng.sample(range(3, 12), 5):
    width, height = rng.sample(range(10, 40, 3), 2)
    hide(CALL, marches=stairs, largeur=width, hauteur=height)
