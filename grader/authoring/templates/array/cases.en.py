import numpy as np

from grader.cases import hide, rng, section, show

# A case is code and its inputs. The expected array is the one that solution.py returns.
# Its shape and its values count, but for rounding errors.
section("The example")
show("centre(measures)", measures=np.array([[1.0, 10.0], [3.0, 30.0]]))

section("Other shapes", points=3, hint="Each column has its own mean.")
for height, width in [(1, 3), (4, 1), (3, 3), (5, 4)]:
    rows = [[rng.randint(-50, 50) for _ in range(width)] for _ in range(height)]
    hide("centre(measures)", measures=np.array(rows, dtype=float))
