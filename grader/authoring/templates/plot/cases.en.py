from grader.cases import hide, rng, section, show

# A case is code and its inputs. The expected plot is the one that solution.py draws.
# Its data counts, and not its style. A title or an axis's label counts only if the solution sets one.
section("The example")
show("draw(n)", n=5)

section("Other curves", points=3, hint="The last point is at x = n.")
hide("draw(n)", n=1)
for n in rng.sample(range(6, 30), 2):
    hide("draw(n)", n=n)
