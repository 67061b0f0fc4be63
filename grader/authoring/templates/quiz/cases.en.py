from grader.cases import ask_choice, ask_text, ask_value, rng

# Each question stands in prompt.md, where its name is between double braces.
ask_choice("mutable", right=["a list", "a dictionary"], wrong=["a tuple", "a string"])

# The right answer comes from running this code: its value, or what it prints.
ask_value("value", "t[1:3]", t=rng.sample(range(10), 4))
ask_value("output", "for i in range(n, 0, -2):\n    print(i)", n=rng.randint(5, 8))

# You mark this answer, by ticking the items of the rubric.
ask_text("copy", points=2, rubric=["Says that both names stand for one list", "Suggests a real copy"])
