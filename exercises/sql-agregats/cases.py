from grader.cases import hide, rng, section, show, text

VILLAGES = ["Valbrune", "Roche-Fauve", "Pont-Muguet", "Valbrune-le-Haut"]


def hikes(villages):
    """Return a statement that adds a hike from each of these villages."""
    rows = [
        f"('Sentier {number}', '{village}', {rng.randint(3, 25)}, {rng.randint(40, 1500)})"
        for number, village in enumerate(villages, start=1)
    ]
    return f"INSERT INTO randonnee (nom, depart, distance, denivele) VALUES {', '.join(rows)};"


section(text("La base donnée", en="The given database"))
show("run_query()")

section(
    text("D'autres randonnées", en="Other hikes"),
    points=2,
    hint=text("Seules comptent les randonnées qui partent de Valbrune.", en="Only the hikes from Valbrune count."),
)
hide("run_query(setup)", setup=hikes(VILLAGES[1:]))
hide("run_query(setup)", setup="UPDATE randonnee SET distance = 10, denivele = 300;")
for count in (1, 2, 3, 5):
    hide("run_query(setup)", setup=hikes(["Valbrune"] * count + rng.choices(VILLAGES, k=count)))

section(text("Une seule randonnée, ou aucune", en="One hike, or none"))
hide("run_query(setup)", setup="DELETE FROM randonnee;\n" + hikes(VILLAGES))
hide("run_query(setup)", setup="DELETE FROM randonnee WHERE depart = 'Valbrune';")
