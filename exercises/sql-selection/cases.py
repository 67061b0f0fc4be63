from grader.cases import hide, rng, section, show, text

NAMES = ["Arche bleue", "Cascade muette", "Dent du Renard", "Grotte aux vents", "Nid des aigles", "Vallon secret"]
LEVELS = ["facile", "moyen", "difficile"]


def hikes(names, levels, distances):
    """Return a statement that adds a hike for each name, level and distance."""
    rows = [f"('{name}', '{level}', {km})" for name, level, km in zip(names, levels, distances, strict=True)]
    return f"INSERT INTO randonnee (nom, niveau, distance) VALUES {', '.join(rows)};"


section(text("La base donnée", en="The given database"))
show("run_query()")

section(
    text("D'autres randonnées", en="Other hikes"),
    points=2,
    hint=text("La limite de 12 km, comprise, vaut pour les deux niveaux.", en="Both levels may reach 12 km, no more."),
)
hide("run_query(setup)", setup="UPDATE randonnee SET niveau = 'difficile';")
for distance in (12, 13):
    hide("run_query(setup)", setup=hikes(rng.sample(NAMES, 3), LEVELS, [distance] * 3))
hide("run_query(setup)", setup=hikes([rng.choice(NAMES)] * 2, ["facile", "moyen"], [rng.randint(2, 11)] * 2))
for _ in range(4):
    hide("run_query(setup)", setup=hikes(rng.sample(NAMES, 6), LEVELS * 2, rng.sample(range(1, 20), 6)))

section(
    text("À distance égale", en="For the same distance"),
    hint=text("Le nom départage les randonnées de même longueur.", en="The name decides between hikes of one length."),
)
for names in (NAMES, NAMES[::-1], rng.sample(NAMES, 6)):
    hide("run_query(setup)", setup=hikes(names, ["facile", "moyen"] * 3, [rng.randint(2, 11)] * 6))
