from grader.cases import hide, rng, section, show

# A case is code and its inputs. The expected value comes from solution.py.
# .strict() also requires the solution's types, and the inputs left as it leaves them.
section("The example")
show("double(t)", t=[1, 2, 3]).strict()

section("Other lists", points=3, hint="Think of the empty list.")
hide("double(t)", t=[]).strict()
for size in range(1, 10):
    numbers = [rng.randint(-50, 50) for _ in range(size)]
    hide("double(t)", t=numbers).strict()
