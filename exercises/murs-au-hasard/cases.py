from math import log

from mazes import Maze, from_successors
from pictures import draw_successors, named_cells, watch_successors

from grader.cases import hide, illustration, rng, section, show, text

CALL = "labyrinthe_aleatoire(n, m, seuil)"
# By Chernoff's bound, a fair program fails one comparison less than once in a billion.
SURPRISE = log(2e9)


def well_formed(got, expected, n, m, seuil):
    maze = from_successors(got, n, m)
    assert seuil > 0 or not maze.opened, text(
        "Avec un seuil de 0, aucun mur ne doit s'ouvrir.", en="With a threshold of 0, no wall may open."
    )
    assert seuil < 1 or len(maze.opened) == len(maze.inner_walls), text(
        "Avec un seuil de 1, tous les murs intérieurs doivent s'ouvrir.",
        en="With a threshold of 1, every inner wall must open.",
    )


def is_likely(outcomes, chance):
    share = sum(outcomes) / len(outcomes)
    divergence = sum(seen * log(seen / due) for seen, due in [(share, chance), (1 - share, 1 - chance)] if seen)
    return len(outcomes) * divergence < SURPRISE


def fair(got, expected, n, m, seuil):
    maze = from_successors(got, n, m)
    for sides, fr, en in [(("est", "sud"), "", ""), (("est",), " est", " east"), (("sud",), " sud", " south")]:
        outcomes = [wall in maze.opened for wall in maze.inner_walls if wall[2] in sides]
        share = round(100 * sum(outcomes) / len(outcomes))
        assert is_likely(outcomes, seuil), text(
            f"{share} % des murs{fr} sont ouverts, au lieu d'environ {100 * seuil:.0f} %. "
            "Chaque mur est-il tiré une seule fois, et ouvert si le tirage est sous le seuil ?",
            en=f"{share}% of the{en} walls are open, not about {100 * seuil:.0f}%. "
            "Is each wall drawn for once, and opened when the draw is under the threshold?",
        )
    corners = [((i, j, "est"), (i, j, "sud")) for i in range(n - 1) for j in range(m - 1)]
    along = [((i, j, "est"), (i, j + 1, "est")) for i in range(n) for j in range(0, m - 2, 2)]
    down = [((i, j, "sud"), (i + 1, j, "sud")) for i in range(0, n - 2, 2) for j in range(m)]
    for pairs in (corners, along, down):
        assert is_likely([maze.opened.issuperset(pair) for pair in pairs], seuil**2), text(
            "Des murs voisins ne s'ouvrent pas indépendamment : il faut un nouveau tirage pour chaque mur.",
            en="Neighbouring walls do not open independently: each wall needs a draw of its own.",
        )


def differ(got, expected, n, m):
    assert isinstance(got, list) and len(got) == 2
    assert from_successors(got[0], n, m) != from_successors(got[1], n, m), text(
        "Deux appels donnent le même labyrinthe. Ne fixez pas la graine dans la fonction.",
        en="Two calls give the same maze. Do not set the seed inside the function.",
    )


section(
    text("Un labyrinthe bien formé", en="A well-formed maze"),
    points=2,
    hint=text("Chaque case doit avoir sa propre liste.", en="Each cell needs a list of its own."),
)
for n, m, seuil in [(1, 2, 1), (2, 2, 0), (2, 3, 0.5)]:
    show(CALL, well_formed, n=n, m=m, seuil=seuil).drawn(draw_successors).watched(watch_successors)
sizes = [(1, 1, 1), (2, 1, 1), (2, 2, 1), (3, 2, 1), (rng.randint(20, 25), rng.randint(26, 30), 0)]
sizes += [(rng.randint(3, 12), rng.randint(3, 12), seuil) for seuil in (0.3, 0.7, 1)]
for n, m, seuil in sizes:
    hide(CALL, well_formed, n=n, m=m, seuil=seuil).drawn(draw_successors)

section(
    text("La bonne part de murs ouverts", en="The right share of open walls"),
    points=2,
    hint=text(
        "Chaque mur touche deux cases, mais n'a droit qu'à un tirage.",
        en="A wall touches two cells, but gets one draw.",
    ),
)
for seuil in (rng.choice([0.15, 0.25]), 0.5, rng.choice([0.65, 0.75])):
    hide(CALL, fair, n=rng.randint(36, 40), m=rng.randint(36, 40), seuil=seuil)
hide("[labyrinthe_aleatoire(n, m, 0.5) for _ in range(2)]", differ, n=6, m=7)


@illustration
def exemple():
    title = text("Un labyrinthe de 2 lignes et 3 colonnes.", en="A maze of 2 rows and 3 columns.")
    return [named_cells(title, Maze(2, 3).opening([(0, 0, "sud"), (0, 0, "est"), (0, 1, "sud"), (1, 1, "est")]))]
