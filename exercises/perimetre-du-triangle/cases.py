from grader.cases import hide, rng, section, show, text


def coordinates(count):
    """Different numbers, so that mixing two of them up shows, written as the arguments of a call."""
    return ", ".join(str(number) for number in rng.sample(range(-20, 21), count))


section(
    text("La distance", en="The distance"),
    hint=text("Mettez chaque différence entre parenthèses.", en="Put each difference in brackets."),
)
show("distance(1, 1, 4, 5)")
show("distance(0, 0, 1, 1)")
hide("distance(2, 3, 2, 3)")
hide("distance(0.5, -1, -2, 1.5)")
for _ in range(4):
    hide(f"distance({coordinates(4)})")

section(
    text("Le périmètre", en="The perimeter"),
    points=2,
    hint=text("Ajoutez les trois côtés : AB, BC et CA.", en="Add the three sides: AB, BC and CA."),
)
show("perimetre(0, 0, 4, 0, 4, 3)")
hide("perimetre(-1.5, 0, 2, 0.5, 0, 3)")
for _ in range(5):
    hide(f"perimetre({coordinates(6)})")
