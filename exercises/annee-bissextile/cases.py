from grader.cases import ask_choice, hide, rng, section, show, text

ask_choice(
    "conditions_vraies",
    right=["n > 10 and n < 20", "n < 10 or n == 15", "n > 0 or n > 10"],
    wrong=["n > 10 and n != 15", "n < 10 or n > 20"],
)

section(text("Des années ordinaires", en="Ordinary years"), points=2)
show("run_program()").stdin("2024\n")
show("run_program()").stdin("2026\n")
for remainder in (0, 0, 1, 2, 3):
    year = 100 * rng.randint(16, 24) + 4 * rng.randint(1, 24) + remainder
    hide("run_program()").stdin(f"{year}\n")

section(
    text("Les multiples de 100", en="Multiples of 100"),
    points=2,
    hint=text("1900 n'est pas bissextile, mais 2000 l'est.", en="1900 is not a leap year, but 2000 is."),
)
show("run_program()").stdin("1900\n")
for year in (1600, 1800, 2000, 2100, 400 * rng.randint(6, 12), 400 * rng.randint(6, 12) + rng.choice([100, 200, 300])):
    hide("run_program()").stdin(f"{year}\n")
