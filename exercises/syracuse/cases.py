from grader.cases import hide, rng, section, show, text

section(text("L'exemple", en="The example"))
show("tracer_vol(n)", n=6)

section(text("D'autres départs", en="Other starts"), points=3)
for n in (2, 2 * rng.randint(4, 40) + 1, rng.randint(100, 1000)):
    hide("tracer_vol(n)", n=n)
