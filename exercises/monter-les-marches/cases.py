from grader.cases import hide, rng, section, show, text

BROKEN = "facons_sans(n, cassees)"

section(text("Les petits escaliers", en="Short staircases"))
show("facons(n)", n=4)
for stairs in (0, 1, 2, rng.randint(5, 9), rng.randint(10, 14)):
    hide("facons(n)", n=stairs)

section(
    text("Les grands escaliers", en="Long staircases"),
    points=2,
    hint=text("Ne calculez chaque marche qu'une fois.", en="Compute each stair only once."),
)
show("facons(n)", n=40)
for stairs in (16, rng.randint(25, 35), rng.randint(50, 70), 80):
    hide("facons(n)", n=stairs).size(stairs)

section(
    text("Les marches cassées", en="Broken stairs"),
    points=2,
    hint=text("La première marche ou la dernière peut être cassée.", en="The first stair or the last may be broken."),
)
show(BROKEN, n=5, cassees=[3])
for stairs, broken in [(0, []), (1, [1]), (5, []), (4, [1]), (4, [4]), (7, [4, 3]), (7, [2])]:
    hide(BROKEN, n=stairs, cassees=broken)
for stairs in (12, rng.randint(40, 60), 80):
    hide(BROKEN, n=stairs, cassees=rng.sample(range(2, stairs, 3), 3))
