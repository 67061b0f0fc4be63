from grader.cases import hide, rng, section, show, text

section(text("Les quatre tarifs", en="The four prices"), points=2)
for age in (7, 15, 70):
    show("run_program()").stdin(f"{age}\n")
for youngest, oldest in [(1, 10), (13, 24), (27, 63), (66, 99)]:
    for age in rng.sample(range(youngest, oldest + 1), 2):
        hide("run_program()").stdin(f"{age}\n")

section(
    text("Quand le tarif change", en="Where the price changes"),
    hint=text("Essayez chaque âge écrit dans le tableau.", en="Try each age that is written in the table."),
)
for age in (0, 11, 12, 25, 26, 64, 65):
    hide("run_program()").stdin(f"{age}\n")
