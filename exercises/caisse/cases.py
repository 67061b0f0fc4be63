from grader.cases import hide, rng, section, show, text


def typed(*prices):
    return "".join(f"{price}\n" for price in prices) + "\n"


section(text("Sans remise", en="No discount"))
show("run_program()").stdin(typed(4, 10))
for prices in ([], [7], [0, 3]):
    hide("run_program()").stdin(typed(*prices))

section(text("Avec remise", en="With the discount"))
show("run_program()").stdin(typed(5, 2, 8))
for count in range(3, 9):
    hide("run_program()").stdin(typed(*(rng.randint(1, 30) for _ in range(count))))
hide("run_program()").stdin(typed(3, 9, 6))  # The cheapest comes first.
