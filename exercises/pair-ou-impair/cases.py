from grader.cases import hide, rng, section, show, text

section(
    text("Pair ou impair", en="Even or odd"),
    hint=text("Regardez le reste de la division par 2.", en="Look at the remainder of the division by 2."),
)
show("run_program()").stdin("14\n")
show("run_program()").stdin("7\n")
for number in [0, 1, 2, *rng.sample(range(10, 1000, 2), 4), *rng.sample(range(11, 1000, 2), 4)]:
    hide("run_program()").stdin(f"{number}\n")
