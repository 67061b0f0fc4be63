from grader.cases import hide, rng, section, show, text

VILLAGES = ["Bellesaule", "Champ-Cerise", "Fontgrise", "Mont-Fougère", "Sapinet"]
HIKES = ["Arche bleue", "Cascade muette", "Dent du Renard", "Grotte aux vents", "Nid des aigles", "Vallon secret"]


def villages(names, altitudes):
    """Return statements that add these villages, three at most, with one or two hikes from each."""
    hikes = rng.sample(HIKES, len(HIKES))
    statements = []
    for village, (name, altitude) in enumerate(zip(names, altitudes, strict=True), start=rng.randint(20, 80)):
        statements.append(f"INSERT INTO village VALUES ({village}, '{name}', {altitude});")
        rows = ", ".join(f"('{hikes.pop()}', {rng.randint(3, 25)}, {village})" for _ in range(rng.randint(1, 2)))
        statements.append(f"INSERT INTO randonnee (nom, distance, village_id) VALUES {rows};")
    return "\n".join(statements)


def low():
    return rng.randint(300, 990)


def high():
    return rng.randint(1010, 2000)


section(text("La base donnée", en="The given database"))
show("run_query()")

section(text("D'autres villages", en="Other villages"), points=2)
hide("run_query(setup)", setup="UPDATE village SET altitude = 500;")
hide("run_query(setup)", setup="UPDATE randonnee SET village_id = 4;")
hide("run_query(setup)", setup="INSERT INTO randonnee VALUES (6, 'Lac des Brumes', 17, 2);")
for _ in range(4):
    hide("run_query(setup)", setup=villages(rng.sample(VILLAGES, 3), [high(), low(), high()]))
hide("run_query(setup)", setup=villages([rng.choice(VILLAGES)] * 2, [low(), high()]))

section(
    text("Autour de 1 000 m", en="Around 1,000 m"),
    hint=text("Un village à 1 000 m tout juste compte.", en="A village at exactly 1,000 m counts."),
)
hide("run_query(setup)", setup=villages(rng.sample(VILLAGES, 3), [999, 1000, 1001]))
