from grader.cases import ask_choice, ask_tests, ask_text, ask_value, checkpoint, hide, rng, section, show, text

STATIONS = ["Gare", "Lycée", "Marché", "Piscine", "Stade"]
DUREE = "from trajets import duree\nduree(depart, arrivee)"


def time_between(first_hour, last_hour):
    return f"{rng.randint(first_hour, last_hour):02}:{rng.randint(1, 59):02}"


def trips(count):
    return [
        {"station": rng.choice(STATIONS), "depart": time_between(6, 9), "arrivee": time_between(10, 12)}
        for _ in range(count)
    ]


ask_value("minutes", "from trajets import en_minutes\nen_minutes(heure)", points=2, heure=time_between(2, 9))

ask_choice(
    "structure",
    right=[text("une liste de dictionnaires", en="a list of dictionaries")],
    wrong=[
        text("un dictionnaire de listes", en="a dictionary of lists"),
        text("une liste de listes", en="a list of lists"),
        text("une chaîne de caractères", en="a string"),
    ],
    points=2,
)

section(text("Les départs par station", en="The departures from each station"), points=4)
show('from trajets import charger\ndeparts_par_station(charger("trajets.csv"))')
for count in (0, 1, 12, 40):
    hide("departs_par_station(liste)", liste=trips(count))

checkpoint("appel", points=2)

ask_tests("tests", against=["wrong.minuit", "wrong.valeur-absolue", "wrong.duree-nulle"], points=3)

section(text("La durée d'un trajet", en="The length of a trip"), points=4)
show(DUREE, depart="07:42", arrivee="07:58")
hide(DUREE, depart="09:30", arrivee="09:30")
hide(DUREE, depart="00:00", arrivee="23:59")
hide(DUREE, depart="10:30", arrivee="10:10")
for _ in range(3):
    hide(DUREE, depart=time_between(6, 11), arrivee=time_between(12, 20))
    hide(DUREE, depart=time_between(21, 23), arrivee=time_between(0, 2))

ask_text(
    "explication",
    points=3,
    rubric=[
        (text("Désigne les trajets qui passent minuit", en="Names the trips that go past midnight"), 2),
        (text("Justifie l'ajout de 24 heures", en="Says why 24 hours are added"), 1),
    ],
)
