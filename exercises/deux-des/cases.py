from grader.cases import hide, rng, section, show, text

section(text("L'exemple", en="The example"))
show("tracer_sommes(lancers)", lancers=[(3, 4), (1, 2), (6, 1), (5, 5), (2, 5), (4, 6)])

section(text("D'autres lancers", en="Other throws"), points=3)
hide("tracer_sommes(lancers)", lancers=[(1, 1), (6, 6), (6, 6)])
hide("tracer_sommes(lancers)", lancers=[(rng.randint(1, 6), rng.randint(1, 6)) for _ in range(200)])
