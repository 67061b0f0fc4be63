from grader.cases import hide, rng, section, show

# Un cas, c’est du code et ses entrées. La valeur attendue vient de solution.py.
# .strict() exige aussi les types de la solution, et les entrées laissées comme elle les laisse.
section("L’exemple")
show("double(t)", t=[1, 2, 3]).strict()

section("D’autres listes", points=3, hint="Pensez à la liste vide.")
hide("double(t)", t=[]).strict()
for size in range(1, 10):
    numbers = [rng.randint(-50, 50) for _ in range(size)]
    hide("double(t)", t=numbers).strict()
