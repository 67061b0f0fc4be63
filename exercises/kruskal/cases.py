from mazes import Maze, merges, sides
from pictures import compare_drawings, picture, tints, watch_cells

from grader.cases import hide, illustration, rng, section, show, text

DRAWING = "dessin_console(labyrinthe(h, l))"
ZONES = "len({c.zone for ligne in labyrinthe(h, l) for c in ligne})"

section(text("Les exemples de l'énoncé", en="The examples of the prompt"))
for h, l in [(2, 3), (4, 10)]:
    show(DRAWING, h=h, l=l).drawn(compare_drawings).watched(watch_cells)

section(
    text("Une seule ligne ou une seule colonne", en="A single row or column"),
    hint=text("Ici, tous les murs intérieurs tombent.", en="Here, every inner wall falls."),
)
for h, l in [(1, 1), (1, rng.randint(3, 15)), (rng.randint(3, 15), 1)]:
    hide(DRAWING, h=h, l=l).drawn(compare_drawings)

section(
    text("Autres dimensions", en="Other sizes"),
    points=4,
    hint=text("Fusionnez toute la zone, pas une seule cellule.", en="Merge the whole zone, not just one cell."),
)
sizes = [(2, 2), (3, 2), (3, 3), (3, 4), (15, 15)]
sizes += [(rng.randint(low, low + 3), rng.randint(2, 15)) for low in range(2, 12)]
for h, l in sizes:
    hide(DRAWING, h=h, l=l).drawn(compare_drawings)

section(
    text("Une seule zone à la fin", en="One zone at the end"),
    points=2,
    hint=text("À la fin, toutes les cellules ont la même `zone`.", en="In the end, all cells have the same `zone`."),
)
show(ZONES, h=2, l=3).watched(watch_cells)
hide(ZONES, h=rng.randint(4, 8), l=rng.randint(4, 8))


@illustration
def fusions():
    walls = [(0, 0, "est"), (1, 2, "sud"), (1, 0, "est"), (0, 1, "sud"), (0, 0, "sud"), (2, 0, "est")]
    walls += [(0, 2, "sud"), (1, 1, "est"), (0, 1, "est"), (1, 0, "sud"), (2, 1, "est"), (1, 1, "sud")]
    zones = {(i, j): 3 * i + j for i, j in Maze(3, 3).cells}
    start = text("Au départ, chaque cellule est seule dans sa zone.", en="At first, each cell is alone in its zone.")
    figures = [picture(start, Maze(3, 3), under=tints(zones))]
    for wall, falls, maze, merged in merges(3, 3, walls):
        a, b = (zones[cell] for cell in sides(wall))
        if falls:
            title = text(
                f"Le mur {wall} sépare les zones {a} et {b} : il tombe, et elles fusionnent.",
                en=f"The wall {wall} parts zones {a} and {b}: it falls, and they merge.",
            )
        else:
            title = text(
                f"Le mur {wall} a la zone {a} des deux côtés : il reste.",
                en=f"The wall {wall} has zone {a} on both sides: it stays.",
            )
        zones = merged
        figures.append(picture(title, maze, under=tints(zones), marked=[wall], style="accent"))
    return figures
