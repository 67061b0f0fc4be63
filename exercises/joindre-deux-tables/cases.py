from grader.cases import hide, rng, section, show, text

CALL = "joindre(randonnees, villages)"
HIKES = ["Lac", "Crête", "Moulin", "Canal", "Col", "Cascade", "Gorges", "Belvédère"]
VILLAGES = ["Brumeval", "Clairpont", "Rochedouce", "Ventelune", "Sapinoy"]


def tables(starts, villages):
    """The two arguments: a hike from each of `starts`, and an altitude for each of `villages`."""
    names = rng.sample(HIKES, len(starts))
    return {
        "randonnees": [{"nom": name, "depart": start} for name, start in zip(names, starts, strict=True)],
        "villages": [{"village": village, "altitude": rng.randrange(200, 1600, 10)} for village in villages],
    }


KNOWN = [{"village": "Brumeval", "altitude": 850}, {"village": "Clairpont", "altitude": 410}]
LAKE = {"nom": "Lac", "depart": "Clairpont"}

section(
    text("Tous les départs sont connus", en="Every start is known"),
    points=2,
    hint=text("Chaque randonnée donne un nouveau dictionnaire.", en="Each hike gives a new dictionary."),
)
show(CALL, randonnees=[LAKE, {"nom": "Col", "depart": "Brumeval"}], villages=KNOWN).any_order().strict()
hide(CALL, **tables(["Sapinoy"], ["Sapinoy"])).any_order().strict()
hide(CALL, **tables(["Sapinoy"] * 3, ["Sapinoy"])).any_order().strict()
for size in (4, 6, 8):
    hide(CALL, **tables(rng.choices(VILLAGES, k=size), rng.sample(VILLAGES, 5))).any_order().strict()

section(text("Des lignes sans correspondance", en="Rows with no match"))
show(CALL, randonnees=[{"nom": "Gorges", "depart": "Sapinoy"}, LAKE], villages=KNOWN).any_order().strict()
for starts, villages in (([], []), ([], ["Brumeval"]), (["Brumeval"], []), (["Brumeval"], ["Brumeval-le-Haut"])):
    hide(CALL, **tables(starts, villages)).any_order().strict()
for size in (5, 7, 8):
    hide(CALL, **tables(rng.choices(VILLAGES, k=size), rng.sample(VILLAGES, 3))).any_order().strict()
