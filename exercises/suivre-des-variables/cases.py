from grader.cases import ask_value, hide, rng, section, show, text

OBJECTS = ["balle", "clé", "crayon", "feutre", "gant", "montre", "orange", "règle", "tasse", "ticket"]

ask_value("score", "score = score + 3\nscore = score * 2\nprint(score)", score=rng.randint(4, 19))
ask_value("copie", "b = a\na = a + 5\nprint(a, b)", a=rng.randint(6, 29))
ask_value("echange_rate", "a = b\nb = a\nprint(a, b)", a=rng.randint(2, 9), b=rng.randint(11, 39))

section(
    text("L'échange", en="The swap"),
    points=3,
    hint=text("Mettez une valeur de côté avant de la remplacer.", en="Put a value aside before you replace it."),
)
show("run_program()").stdin("stylo\ngomme\n")
show("run_program()").stdin("pomme\nlivre\n")
hide("run_program()").stdin("bille\nbille\n")
for _ in range(7):
    left, right = rng.sample(OBJECTS, 2)
    hide("run_program()").stdin(f"{left}\n{right}\n")
