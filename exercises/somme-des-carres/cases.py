from grader.cases import ask_value, hide, rng, section, show, text

ask_value("prevoir", "for k in range(1, 4):\n    reste = reste - k\nprint(reste)", reste=rng.randint(20, 60))

section(
    text("Le total", en="The total"),
    points=3,
    hint=text("Pensez au dernier étage, et au cas de 0 étage.", en="Think of the last layer, and of 0 layers."),
)
show("run_program()").stdin("3\n")
show("run_program()").stdin("10\n")
for layers in [0, 1, 2, *rng.sample(range(11, 100), 6)]:
    hide("run_program()").stdin(f"{layers}\n")
