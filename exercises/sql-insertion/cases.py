from grader.cases import ask_choice, hide, rng, section, show, text

VILLAGES = ["Bellesaule", "Champ-Cerise", "Fontgrise", "Mont-Fougère"]
HIKES = ["Arche bleue", "Cascade muette", "Dent du Renard", "Vallon secret"]


def village_with_hike(number):
    """Return statements that add a village and a hike from it, both with this number."""
    return (
        f"INSERT INTO village VALUES ({number}, '{rng.choice(VILLAGES)}', {rng.randint(300, 2000)});\n"
        f"INSERT INTO randonnee VALUES ({number}, '{rng.choice(HIKES)}', {rng.randint(3, 25)}, {number});"
    )


section(text("La base donnée", en="The given database"), points=2)
show("run_query()")

section(
    text("Une base qui a d'autres lignes", en="A database with other rows"),
    hint=text("Donnez vous-même les numéros demandés.", en="Give the numbers that are asked for yourself."),
)
hide("run_query(setup)", setup="DELETE FROM randonnee;")
for number in (rng.randint(4, 11), rng.randint(13, 20), rng.randint(23, 99)):
    hide("run_query(setup)", setup=village_with_hike(number))

ask_choice(
    "refusees",
    right=[
        "`INSERT INTO village (id, nom, altitude) VALUES (3, 'Sapinet', 900)`",
        "`INSERT INTO village (id, nom, altitude) VALUES (5, 'Sapinet', NULL)`",
        "`INSERT INTO randonnee (id, nom, distance, village_id) VALUES (4, 'Arche bleue', 6, 9)`",
    ],
    wrong=[
        "`INSERT INTO village (id, nom, altitude) VALUES (5, 'Valbrune', 900)`",
        "`INSERT INTO randonnee (id, nom, distance, village_id) VALUES (4, 'Arche bleue', 6, 3)`",
    ],
)
