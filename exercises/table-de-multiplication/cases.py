from grader.cases import hide, rng, section, show, text

section(
    text("La table", en="The table"),
    hint=text("Il faut dix lignes, de 1 à 10.", en="There must be ten lines, from 1 to 10."),
)
show("run_program()").stdin("7\n")
show("run_program()").stdin("12\n")
for number in [0, 1, 10, *rng.sample(range(13, 100), 5)]:
    hide("run_program()").stdin(f"{number}\n")
