from grader.cases import hide, rng, section, show

# Each case starts on a blank page. Its drawing is compared with that of solution.py.
section("The example")
show("stairs(3, 40)")

section("Other staircases", points=3)
for count in (1, 2, 5, 10):
    hide("stairs(count, size)", count=count, size=rng.randint(10, 30))
