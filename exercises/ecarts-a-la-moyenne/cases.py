import numpy as np

from grader.cases import hide, rng, section, show, text

section(text("L'exemple", en="The example"))
show("ecarts(notes)", notes=np.array([[10.0, 16.0], [12.0, 8.0], [17.0, 9.0]]))

section(text("D'autres classes", en="Other classes"), points=3)
for students, tests in ((1, 3), (4, 1), (3, 3), (35, 6)):
    marks = np.array([[rng.randint(0, 40) / 2 for _ in range(tests)] for _ in range(students)])
    hide("ecarts(notes)", notes=marks).strict()
