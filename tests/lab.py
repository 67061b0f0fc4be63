"""A lab with two files, a data file and every kind of question, for the tests of the pages that show papers."""

STARTER = {"main.py": "from outils import somme\n\n\ndef f(n):\n    ...\n", "outils.py": "def somme(a, b):\n    ...\n"}
MAIN = "from outils import somme\n\n\ndef f(n):\n    return somme(n, n)\n"
TOOLS = "def somme(a, b):\n    return a + b\n"
FAILING_TOOLS = "def somme(a, b):\n    total = a + b\n    return total + absent\n"
ODD_OPTION = 'un "texte" <b> & é, `a\\b`'
RUBRIC = "Names the invariant"
# These are the right answers that no page may hold before the solution is shown.
VALUE, OUTPUT = "8642.5", "97530"
ANSWERS = {
    "choix": [ODD_OPTION],
    "valeur": VALUE,
    "sortie": OUTPUT,
    "essais": "assert f(3) == 6",
    "pourquoi": "Une somme.\nDeux fois.",
}
CASES = f"""from grader.cases import *
section("Double", points=4)
show("f(n)", n=1)
hide("f(n)", n=7351)
ask_choice("choix", right=[{ODD_OPTION!r}], wrong=["une liste", "un entier"])
ask_value("valeur", "f(n)", n=4321.25)
ask_value("sortie", "print(f(n))", n=48765)
ask_tests("essais", against=["wrong.carre"])
ask_text("pourquoi", points=2, rubric=[{RUBRIC!r}])
checkpoint("appel")
"""
PROMPT = """# Lab

Complete `f`, with the help of `outils.py`.

{{ examples }}

Which of these is right?

{{ choix }}

What is this worth?

{{ valeur }}

What does this print?

{{ sortie }}

Test `f`.

{{ essais }}

Why is it right?

{{ pourquoi }}

{{ appel }}
"""
LAB = {
    "prompt.md": PROMPT,
    "cases.py": CASES,
    "solution/main.py": MAIN,
    "solution/outils.py": TOOLS,
    "attempts/wrong.carre/main.py": MAIN,
    "attempts/wrong.carre/outils.py": TOOLS.replace("+", "*"),
    "mesures.csv": "".join(f"ligne {number};{2 * number}\n" for number in range(1, 501)),
} | {f"starter/{name}": text for name, text in STARTER.items()}
QUIZ = {
    "prompt.md": "# Quiz\n\nWhich is even?\n\n{{ pair }}\n\nWhy?\n\n{{ pourquoi }}\n",
    "cases.py": 'from grader.cases import *\nask_choice("pair", right=["2"], wrong=["3"])\nask_text("pourquoi")\n',
}


def write_folder(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
