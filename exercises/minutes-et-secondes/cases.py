from grader.cases import hide, rng, section, show, text

section(text("Des durées ordinaires", en="Ordinary durations"), points=2)
show("run_program()").stdin("135\n")
for _ in range(5):
    hide("run_program()").stdin(f"{60 * rng.randint(1, 59) + rng.randint(10, 59)}\n")

section(
    text("Des durées particulières", en="Special durations"),
    hint=text("Essayez 0, 59 et 60, puis plus d'une heure.", en="Try 0, 59 and 60, then more than an hour."),
)
show("run_program()").stdin("7\n")
show("run_program()").stdin("4500\n")
for duration in [0, 59, 60, 61, 3600, rng.randint(3601, 9000)]:
    hide("run_program()").stdin(f"{duration}\n")
