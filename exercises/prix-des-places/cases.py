from grader.cases import hide, rng, section, show, text

section(
    text("Le prix total", en="The total price"),
    hint=text("La réservation se paie une seule fois.", en="The booking is paid only once."),
)
show("run_program()").stdin("2\n3\n")
show("run_program()").stdin("1\n0\n")
for adults, children in [(0, 1), (1, 1), (0, 4)]:
    hide("run_program()").stdin(f"{adults}\n{children}\n")
for _ in range(6):
    hide("run_program()").stdin(f"{rng.randint(2, 12)}\n{rng.randint(4, 30)}\n")
