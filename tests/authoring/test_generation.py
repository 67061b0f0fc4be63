import random
import re

import pytest
from click.testing import CliRunner

from grader.authoring import fitness
from grader.authoring.generation import proposals
from grader.authoring.generation.shapes import Drawer
from grader.cli.main import main
from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError

PROPERTIES = {
    "sorted": ([([1, 4, 9], 4), ([2, 3, 7, 30], 5)], lambda t, x: t == sorted(t)),
    "never empty": ([([5, 1, 3],), ([2],)], lambda t: t and min(t) >= 1),
    "alphabet": ([("GATTACA",), ("CCGT",)], lambda text: set(text) <= set("ACGT")),
    "bits": ([([1, 0, 1, 1],), ([0, 1],)], lambda bits: set(bits) <= {0, 1}),
    "equal lengths": ([("abc", "abd"), ("xy", "ay")], lambda one, other: len(one) == len(other)),
    "range": ([([0, 20, 11],), ([7, 14],)], lambda marks: all(0 <= mark <= 20 for mark in marks)),
    "index": ([([15, 19, 12], 0), ([28, 13], 1)], lambda t, index: 0 <= index < len(t)),
    "length": ([([15, 19, 12], 3), ([28, 13], 2)], lambda t, count: count == len(t)),
    "ordered bounds": ([(1, 5), (3, 20)], lambda low, high: low <= high),
    "square": ([([[1, 2], [3, 4]],)], lambda rows: all(len(row) == len(rows) for row in rows)),
    "records": (
        [([("Ada", 12.5), ("Bob", 8.0)],)],
        lambda rows: all(list(map(type, row)) == [str, float] for row in rows),
    ),
    "form": ([("12:30",), ("08:45",)], lambda time: re.fullmatch(r"[01]\d:[0-4]\d", time)),
    "permutation": ([([3, 1, 2],), ([2, 4, 1, 3],)], lambda t: sorted(t) == list(range(1, len(t) + 1))),
    "graph": ([({"A": ["B"], "B": ["A", "C"], "C": ["B"]},)], lambda g: all(a in g[b] for a in g for b in g[a])),
    "tree": ([((1, (2, None, None), None),), (None,)], lambda tree: tree is None or len(tree) == 3),
}


@pytest.mark.parametrize("name", PROPERTIES)
def test_drawn_inputs_vary_and_keep_what_is_evident_in_the_examples(name):
    examples, holds = PROPERTIES[name]
    drawer = Drawer(random.Random(0))
    draws = [drawer.arguments(examples) for _ in range(100)]
    assert [drawn for drawn in draws if not holds(*drawn)] == []
    assert len(set(map(repr, draws))) > 5


def exercise_with(solution, cases, **tests):
    texts = {"prompt.md": "# Essai", "solution.py": solution, "cases.py": f"from grader.cases import *\n{cases}"}
    texts |= {f"{name}.py": source for name, source in tests.items()}
    return Exercise("essai", {name: text.encode() for name, text in texts.items()})


def with_all_proposals(engine, exercise):
    offer = proposals.offer(engine.key(exercise, 0))
    cases = proposals.with_cases(exercise.read("cases.py"), offer.proposals, offer.points)
    return offer, Exercise(exercise.slug, {**exercise.files, "cases.py": cases.encode()})


LARGEST = "def maxi(t):\n    return sorted(t)[-1]"
PARAMETRIZED = """import pytest
from essai import maxi
@pytest.mark.parametrize("t, want", [([3, 9, 1], 9), pytest.param([4], 4)])
def test_maxi(t, want):
    assert maxi(t) == want
"""
HARD_CODED = {
    "cases": (exercise_with(LARGEST, 'show("maxi(t)", t=[3, 9, 1])'), "def maxi(t):\n    return 9"),
    "script": (
        exercise_with(LARGEST, 'show_tests("t.py")', t="t = [3, 9, 1]\nassert maxi(t) == 9"),
        "def maxi(t):\n    return 9",
    ),
    "pytest": (
        exercise_with(LARGEST, 'show_tests("t.py", module="essai")', t=PARAMETRIZED),
        "def maxi(t):\n    return 9 if t[1:] else 4",
    ),
    "in place": (
        exercise_with("def tri(t):\n    t.sort()", 'show("t = [3, 9, 1]; tri(t); t")'),
        "def tri(t):\n    t[:] = [1, 3, 9]",
    ),
    "method": (
        exercise_with("class C:\n    def f(self, n, k=1):\n        return n * k", 'show("c = C(); c.f(2, k=3)")'),
        "class C:\n    def f(self, n, k):\n        return 6",
    ),
    "program": (
        exercise_with("print(int(input()) * int(input()))", r'show("run_program()").stdin("2\n3\n")'),
        "print(6)",
    ),
}


@pytest.mark.parametrize("form", HARD_CODED)
def test_hard_coded_examples_earn_nothing_once_the_proposals_are_added(engine, form):
    exercise, cheat = HARD_CODED[form]
    assert engine.grade(exercise, cheat).score == 1 and not fitness.has_hidden_cases(exercise.files)
    _offer, better = with_all_proposals(engine, exercise)
    assert engine.grade(better, cheat).score == 0 and fitness.has_hidden_cases(better.files)
    assert engine.grade(better, exercise.solution).score == 1


def test_inputs_on_which_the_reference_fails_lasts_or_draws_are_dropped(engine):
    solution = """import random
def moitie(n):
    assert n % 2 == 0
    while n == 6:
        pass
    return n // 2
def lancer(n):
    return random.randrange(n * 10**6) * 0 + (n if n == 2 else random.random())
"""
    exercise = exercise_with(solution, 'section("a")\nshow("moitie(4)")\nsection("b", points=2)\nshow("lancer(2)")')
    offer, better = with_all_proposals(engine, exercise)
    assert [(proposal.call, proposal.result) for proposal in offer.proposals] == [
        (f"moitie({n})", str(n // 2)) for n in (2, 8, 10, 12)
    ]
    assert "`lancer`" in offer.warnings[0].en
    assert [section.points for section in engine.key(better, 0).sections] == [1, 2, 3]


@pytest.mark.parametrize(
    ("solution", "case", "cause"),
    [
        ("def f():\n    return 1", "f()", "no example gives plain values"),
        ("def f(n):\n    return {4: 1}[n]", "f(4)", "the solution fails"),
    ],
)
def test_it_says_why_nothing_can_be_generated(engine, solution, case, cause):
    with pytest.raises(ExerciseError, match=cause):
        proposals.offer(engine.key(exercise_with(solution, f"show({case!r})"), 0))


@pytest.mark.parametrize(
    ("cases", "is_fit"),
    [
        ("from grader.cases import hide, show\nshow('hide(1)')  # hide", False),
        ("from grader.cases import hide as cache\ncache('f()')", True),
        ("from grader import cases\ncases.hide_tests('t.py')", True),
        ("import outils", True),
    ],
)
def test_hidden_cases_are_found_without_running_anything(cases, is_fit):
    files = {"cases.py": cases.encode(), "outils.py": b"from grader.cases import *\nhide('f()')"}
    assert fitness.has_hidden_cases(files) == is_fit


@pytest.mark.not_quick
def test_the_command_lists_first_and_adds_only_what_is_chosen(tmp_path):
    folders.write(HARD_CODED["cases"][0].files, tmp_path / "essai")
    command = ["generate", str(tmp_path / "essai"), "--lang", "en"]
    listed = re.findall(r"\d+\. maxi\((.*)\)", CliRunner().invoke(main, command).output)
    assert "from 1 to 12" in CliRunner().invoke(main, [*command, "--add", "13"]).output
    assert not fitness.has_hidden_cases(folders.read(tmp_path / "essai"))
    assert CliRunner().invoke(main, [*command, "--add", "1,4-5"]).exit_code == 0
    assert re.findall(r"hide\(.* t=(.*)\)", (tmp_path / "essai/cases.py").read_text()) == [listed[0], *listed[3:5]]


def test_an_example_that_is_repeated_does_not_narrow_the_inputs(engine):
    exercise = exercise_with("def maxi(t): return max(t)", "show('maxi([1, 2])')\nshow('maxi([3, 1])')\n" * 3)
    assert len(proposals.offer(engine.key(exercise, 0)).proposals) == 12
