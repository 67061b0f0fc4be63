"""Long linked structures and decimals get the verdict that their values deserve, in the real sandbox."""

import pytest

CELL = """
class Cellule:
    def __init__(self, valeur, suivante=None):
        self.valeur, self.suivante = valeur, suivante

class Liste:
    def __init__(self, valeurs):
        self.tete = self.queue = Cellule(valeurs[0])
        self.tete.precedente = None
        for valeur in valeurs[1:]:
            self.queue.suivante = Cellule(valeur)
            self.queue.suivante.precedente = self.queue
            self.queue = self.queue.suivante

def anneau(valeurs):
    liste = Liste(valeurs)
    liste.queue.suivante = liste.tete
    return liste.tete
"""
CHAINED = "def chain(t):\n    rest = None\n    for v in reversed(t):\n        rest = {}\n    return rest\n"
STRUCTURES = {
    "cells": CHAINED.format("Cellule(v, rest)"),
    "tuples": CHAINED.format("(v, rest)"),
    "lists": CHAINED.format("[v, rest]"),
    "dictionaries": CHAINED.format("{'valeur': v, 'suivante': rest}"),
    "a tree with one branch": CHAINED.format("(rest, v, (None, 0, None))"),
    "linked both ways": "chain = Liste\n",
    "a ring": "chain = anneau\n",
}


def building(structure, value):
    return f"{CELL}{STRUCTURES[structure]}def f(n): return chain([{value} for i in range(n)])"


@pytest.mark.parametrize("structure", STRUCTURES)
def test_ten_thousand_cells_are_compared_to_the_last(grade, structure):
    exercise = {"solution": building(structure, "i"), "cases": 'show("f(n)", n=10_000)'}
    assert grade(building(structure, "float(i)"), **exercise).verdict == "passed"
    assert grade(building(structure, "i + (i == n - 1)"), **exercise).verdict == "wrong"


def test_the_place_of_a_far_difference_is_counted(grade):
    exercise = {"solution": building("cells", "i"), "cases": 'show("f(n)", n=500).strict()'}
    report = grade(building("cells", "i if i != 321 else 321.0"), **exercise)
    assert "`(.suivante \N{MULTIPLICATION SIGN} 321).valeur`" in report.message.en


def test_long_linked_lists_may_come_in_any_order(grade):
    pair = building("cells", "i") + "\ndef g(): return [f({}), f({})]"
    exercise = {"solution": pair.format(2000, 2001), "cases": 'show("g()").any_order()'}
    assert grade(pair.format(2001, 2000), **exercise).verdict == "passed"
    assert grade(pair.format(2001, 2002), **exercise).verdict == "wrong"


def test_a_long_linked_list_can_be_given_and_judged(grade):
    cases = (
        "cells = None\nfor i in range(5000): cells = (i, cells)\n"
        "def judge(got, expected, cells): return got[1][0] == cells[1][1][0]\n"
        'show("f(cells)", judge, cells=cells)'
    )
    exercise = {"solution": "def f(cells): return cells[1]", "cases": cases}
    assert grade("def f(cells): return (0, cells[1][1])", **exercise).verdict == "passed"
    assert grade("def f(cells): return cells", **exercise).verdict == "wrong"


@pytest.mark.parametrize(
    ("got", "expected", "verdict"),
    [
        ("Decimal(3) / 2", "1.5", "passed"),
        ("1.5", "Decimal('1.50')", "passed"),
        ("{Decimal('2.0'): [Decimal('0.1')]}", "{2: [0.1]}", "passed"),
        ("Decimal('0.25')", "Fraction(1, 4)", "passed"),
        ("Decimal('inf')", "float('inf')", "passed"),
        ("Decimal('1e5000')", "Decimal('10e4999')", "passed"),
        ("Decimal('1.5000000000000000000000000000001')", "Decimal('1.5')", "wrong"),
        ("Decimal('1e999999')", "1", "wrong"),
        ("Decimal('sNaN')", "1", "wrong"),
    ],
)
def test_a_decimal_is_a_number(grade, got, expected, verdict):
    program = "from decimal import Decimal\nfrom fractions import Fraction\ndef f(): return "
    assert grade(program + got, solution=program + expected, cases='show("f()")').verdict == verdict


def test_a_decimal_is_shown_as_python_does_and_is_no_float_in_a_strict_case(grade):
    program = "from decimal import Decimal\ndef f(): return Decimal(3) / 2"
    report = grade(program, solution="def f(): return 1.5", cases='show("f()").strict()')
    assert report.detail.got == "Decimal('1.5')"
    assert "of type `Decimal`" in report.message.en
