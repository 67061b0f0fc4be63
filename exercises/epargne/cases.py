from grader.cases import hide, rng, section, show, text


def saved_in(weeks):
    return weeks * (weeks + 1) // 2


section(text("Compter les semaines", en="Counting the weeks"), points=2)
show("run_program()").stdin("10\n18\n")
for weeks in rng.sample(range(5, 40), 5):
    start = rng.randint(0, 80)
    price = start + saved_in(weeks) - rng.randint(1, weeks - 1)
    hide("run_program()").stdin(f"{start}\n{price}\n")

section(
    text("Juste assez, ou déjà assez", en="Just enough, or enough already"),
    hint=text("Avoir exactement le prix suffit.", en="Having exactly the price is enough."),
)
show("run_program()").stdin("0\n6\n")
show("run_program()").stdin("50\n30\n")
start = rng.randint(20, 80)
for price in (start - 1, start, start + 1, start + saved_in(rng.randint(4, 20))):
    hide("run_program()").stdin(f"{start}\n{price}\n")
