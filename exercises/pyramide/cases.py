from grader.cases import hide, rng, section, show, text

section(
    text("La pyramide", en="The pyramid"),
    hint=text("La dernière ligne commence par une étoile.", en="The last line starts with a star."),
)
show("run_program()").stdin("2\n")
show("run_program()").stdin("4\n")
for height in [1, 3, *rng.sample(range(5, 25), 6)]:
    hide("run_program()").stdin(f"{height}\n")
