from structures import as_list

from grader.cases import Figure, hide, illustration, rng, section, show, text

FRUITS = [(1, 1, "pomme"), (4, 3, "pomme"), (2, 5, "pomme"), (6, 4, "poire"), (7, 3, "poire"), (9, 4, "poire")]
TARGET = (5, 3)
CLASSES = ["pomme", "poire", "coing"]


def neighbour_cases(code):
    show(code, exemples=FRUITS, cible=TARGET, k=3).strict()
    hide(code, exemples=FRUITS, cible=TARGET, k=1).strict()
    hide(code, exemples=FRUITS, cible=TARGET, k=6).strict()
    for k in (2, 3, 5, 7):
        target = rng.randint(0, 20), rng.randint(0, 20)
        drawn = [(rng.randint(0, 20), rng.randint(0, 20), rng.choice(CLASSES)) for _ in range(18)]
        by_distance = {(x - target[0]) ** 2 + (y - target[1]) ** 2: (x, y, label) for x, y, label in drawn}
        hide(code, exemples=list(by_distance.values()), cible=target, k=k).strict()


section(text("Les voisins", en="The neighbours"), points=2)
neighbour_cases("classes_voisines(exemples, cible, k)")

section(
    text("Le vote", en="The vote"),
    points=2,
    hint=text("Relisez la règle en cas d'égalité.", en="Read the rule for ties again."),
)
as_list(show("majoritaire(classes)", classes=["coing", "poire", "pomme", "pomme", "poire"]).strict())
for votes in ["a", "ab", "ba", "abb", "abba", "bbaaac"]:
    as_list(hide("majoritaire(classes)", classes=list(votes)).strict())
for count in (7, 10):
    as_list(hide("majoritaire(classes)", classes=rng.choices(CLASSES, k=count)).strict())

section(text("La prédiction", en="The prediction"))
neighbour_cases("predire(exemples, cible, k)")


@illustration
def nuage():
    marks = [(x, y, "●" if label == "pomme" else "▲") for x, y, label in FRUITS] + [(*TARGET, "?")]
    shapes = "".join(
        f'<text x="{x * 32}" y="{198 - y * 32}" font-size="18" text-anchor="middle" fill="currentColor">{mark}</text>'
        for x, y, mark in marks
    )
    shapes += '<circle class="accent" cx="160" cy="96" r="80" fill="none" stroke="currentColor" stroke-width="2"/>'
    title = text(
        "Les 3 plus proches voisins de la cible (● pomme, ▲ poire)",
        en="The target's 3 nearest neighbours (● apple, ▲ pear)",
    )
    note = text("Une pomme et deux poires : on prédit une poire.", en="One apple and two pears: a pear is predicted.")
    return [Figure(title, f'<svg viewBox="0 0 320 192" width="320">{shapes}</svg>', note)]
