from grader.cases import hide, rng, section, show

# Un cas, c’est du code et ses entrées. La valeur attendue vient de solution.py.
section("L’exemple")
show("double(t)", t=[1, 2, 3])

section("D’autres listes", points=3, hint="Pensez à la liste vide.")
hide("double(t)", t=[])
for size in range(1, 10):
    hide("double(t)", t=[rng.randint(-50, 50) for _ in range(size)])
