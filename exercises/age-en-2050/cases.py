from grader.cases import hide, rng, section, show, text

section(
    text("L'âge en 2050", en="The age in 2050"),
    hint=text("Calculez l'âge à partir de l'année tapée.", en="Work out the age from the year that is typed."),
)
show("run_program()").stdin("2010\n")
show("run_program()").stdin("1987\n")
for year in [1950, 2000, 2048, *rng.sample(range(1951, 2048), 6)]:
    hide("run_program()").stdin(f"{year}\n")
