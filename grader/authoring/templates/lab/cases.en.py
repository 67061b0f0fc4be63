from grader.cases import ask_choice, ask_tests, ask_text, ask_value, checkpoint, hide, rng, section, show

# Each question stands in prompt.md, where its name is between double braces.
ask_choice("empty", right=["it raises an exception"], wrong=["it returns 0", "it returns None"])

# The right answer comes from running this code, after the solution.
ask_value("value", "mean(marks)", marks=[rng.randrange(0, 20, 2), rng.randrange(1, 20, 2)])

# The student's tests must accept the solution, and refuse these programs of attempts/.
ask_tests("tests", against=["wrong.division"], points=2)

section("The correction", points=2)
show("mean(marks)", marks=[10, 14])
hide("mean(marks)", marks=[rng.randrange(0, 20, 2), rng.randrange(1, 20, 2)])

# You mark this answer, by ticking the items of the rubric.
ask_text("explanation", points=2, rubric=["Names the integer division", "Gives an example"])

section("Above the mean", points=2)
show("above_mean(marks)", marks=[8, 12, 16])
for size in range(1, 6):
    hide("above_mean(marks)", marks=[rng.randint(0, 20) for _ in range(size)])

# The student calls you. With points=1, your validation earns them a point.
checkpoint("call")
