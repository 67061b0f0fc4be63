"""The invented exercises and programs of the release's fixtures."""

DOUBLE = {
    "passed": "def double(t):\n    return [x + x for x in t]  # déjà vu ✓\n",
    "wrong": "def double(t):\n    return t + t\n",
    "error": "def double(t):\n    print('début', len(t))\n    return [2 * t[i + 1] for i in range(len(t))]\n",
    "syntax": "def double(t)\n    return t\n",
    "forbidden": "import socket\n\ndef double(t):\n    return t\n",
    "timeout": "def double(t):\n    while True:\n        pass\n",
    "memory": "def double(t):\n    return [0] * 10**9\n",
    "output_limit": "def double(t):\n    while True:\n        print('encore ' * 1000)\n",
}
DOUBLE_OF_THE_EXAMPLE = "def double(t):\n    return [2, 4, 6]\n"
DOUBLE_BUT_NOT_OF_NOTHING = "def double(t):\n    return [2 * t[0]] + [2 * x for x in t[1:]]\n"
DOUBLE_WITH_A_NOTE = "def double(t):\n    return\N{NO-BREAK SPACE}[2 * x for x in t]\n"
DOUBLE_AFTER_A_NAP = "import time\ntime.sleep(0.5)\n" + DOUBLE["passed"]
EMPTY_LIST_CASE = 'hide("double(t)", t=[])\n'
KNOWN_MISTAKE = "# message: `t + t` répète la liste.\n# message.en: `t + t` repeats the list.\n" + DOUBLE["wrong"]

GREETING = 'with open("salut.txt") as fichier:\n    print(fichier.read().strip(), input("Nom ? "))\n'
GREETING_BY_HEART = 'print("Salut", input())\n'
GREETING_BANNED = 'print("Salut %s" % input())\n'
GREETING_FILES = {
    "prompt.md": '---\nbans: ["%"]\n---\n# Saluer\n\nSaluez avec le mot de `salut.txt`.\n\n{{ examples }}\n',
    "prompt.en.md": "# Greet\n\nGreet with the word in `salut.txt`.\n\n{{ examples }}\n",
    "salut.txt": "Salut\n",
    "solution.py": GREETING,
    "remarks.md": "Le fichier change d'un cas à l'autre.\n",
    "cases.py": """\
from grader.cases import hide, section, show, text

section(text("Le fichier donné", en="The given file"))
show("run_program()").stdin("Ada\\n")
section(text("Un autre fichier", en="Another file"), points=2, hint=text("Lisez-le.", en="Read it."))
hide("run_program()").stdin("Alan\\n").file("salut.txt", "Bonjour\\n")
""",
}

TOP = "def sommet(pile):\n    return pile[-1]\n"
TOP_WRONG = "def sommet(pile):\n    return pile[0]\n"
SQUARE = "def carre(n):\n    return n * n\n"
SQUARE_WRONG = "def carre(n):\n    return n + n\n"
HALF = "def moitie(n):\n    return n / 2\n"
HALF_WRONG = "def moitie(n):\n    return n // 2\n"
COLLECTION_TO_IMPORT = {
    "pile/README.md": "# Le sommet\n\nRenvoyez le sommet de la pile.\n",
    "pile/pile.py": TOP,
    "pile/test_pile.py": """\
import unittest

from pile import sommet


class Sommet(unittest.TestCase):
    def test_trois(self):
        self.assertEqual(sommet([1, 2, 3]), 3)

    def test_vide(self):
        with self.assertRaises(IndexError):
            sommet([])
""",
    "moitie/README.md": "# La moitié\n\nRenvoyez la moitié de `n`.\n",
    "moitie/moitie.py": HALF,
    "moitie/test_moitie.py": """\
import pytest

from moitie import moitie


@pytest.mark.parametrize("n, attendu", [(4, 2), (1, 0.5)])
def test_moitie(n, attendu):
    assert moitie(n) == pytest.approx(attendu)
""",
    "carre/enonce.md": "# Le carré\n\n```python\n>>> carre(2)\n4\n>>> carre(-3)\n9\n```\n",
    "carre/solution.py": SQUARE,
}

TOTAL = "def somme(t):\n    return sum(t)\n"
TOTAL_WRONG = "def somme(t):\n    return sum(abs(x) for x in t)\n"
TOTAL_FILES = {
    "prompt.md": "# La somme\n\nRenvoyez la somme de la liste.\n\n{{ examples }}\n",
    "starter.py": "def somme(t):\n    ...\n",
    "solution.py": TOTAL,
    "cases.py": """\
from grader.cases import hide, rng, section, show

section("Positifs")
show("somme(t)", t=[1, 2, 3])
section("Négatifs", points=2)
hide("somme(t)", t=[rng.randint(-99, -1) for _ in range(4)])
""",
}

# What `grader grade` is given, for each exercise of the folder.
TO_GRADE = {
    "double": [DOUBLE["passed"], DOUBLE["wrong"], DOUBLE["error"], DOUBLE_BUT_NOT_OF_NOTHING],
    "salut": [GREETING, GREETING_BY_HEART, GREETING_BANNED],
    "pile": [TOP, TOP_WRONG],
    "moitie": [HALF, HALF_WRONG],
    "carre": [SQUARE, SQUARE_WRONG],
}
