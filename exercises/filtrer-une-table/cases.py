from grader.cases import hide, rng, section, show, text

FILTER = "faisables(table, distance_max, denivele_max)"
SORT = "classement(table)"
NAMES = ["Val Secret", "Pré Long", "Roche Bleue", "Bois Léger", "Source Froide", "Mont Têtu", "Grand Saut", "Combe"]


def hike(name, distance, climb):
    return {"nom": name, "distance": distance, "denivele": climb}


def random_table(size):
    return [hike(name, rng.randint(6, 40) / 2, rng.randrange(200, 1201, 200)) for name in rng.sample(NAMES, size)]


EXAMPLE = [hike("Lac", 7.5, 320), hike("Crête", 9.0, 980), hike("Moulin", 4.2, 60), hike("Canal", 18.0, 20)]
# The ties are in neither alphabetical nor distance order, whichever way those are read.
TIES = [hike("Pont", 6.0, 300), hike("Bois", 9.0, 300), hike("Col", 8.0, 700), hike("Val", 4.0, 300)]

section(
    text("Filtrer", en="Filtering"),
    hint=text("Une randonnée qui atteint juste une limite est faisable.", en="A hike that just meets a limit is kept."),
)
show(FILTER, table=EXAMPLE, distance_max=10, denivele_max=500).strict()
hide(FILTER, table=[], distance_max=10, denivele_max=500).strict()
for distance_max, denivele_max in ((7.5, 1000), (20, 320), (1, 10), (50, 2000)):
    hide(FILTER, table=EXAMPLE, distance_max=distance_max, denivele_max=denivele_max).strict()
for size in (4, 6, 8):
    hide(FILTER, table=random_table(size), distance_max=rng.randint(10, 16), denivele_max=800).strict()

section(
    text("Trier", en="Sorting"),
    hint=text(
        "Les ex æquo gardent leur ordre, et la table ne change pas.",
        en="Ties keep their order, and the table does not change.",
    ),
)
show(SORT, table=EXAMPLE).strict()
for table in ([], EXAMPLE[:1], TIES, random_table(4), random_table(6), random_table(8)):
    hide(SORT, table=table).strict()
