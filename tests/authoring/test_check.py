import json
import re

import pytest

from grader.authoring import scaffold
from grader.authoring.check import checker
from grader.cli.check import check_paths
from grader.exercise.model import Exercise
from tests.support import DOUBLE, exercise_files, make_exercise, write_exercise


@pytest.fixture(scope="module")
def checks():
    with checker() as started:
        yield started


def places_and_sentences(findings):
    return [(f"{finding.file}:{finding.line}", finding.en) for finding in findings]


def test_a_sound_exercise_has_no_problem_and_no_warning(checks):
    attempts = {"attempts/passed.sum_py": "def f(n): return n + n", "attempts/wrong.same_py": "def f(n): return n"}
    exercise = make_exercise(starter_py="def f(n): ...", **attempts)
    assert checks.check(exercise) == checks.warnings(exercise) == []


def test_the_template_is_sound_and_strict(checks):
    exercise = Exercise("double", scaffold.files("Double", "fr"))
    assert checks.check(exercise) == checks.warnings(exercise) == []
    in_place = "def double(t):\n    t[:] = [2 * x for x in t]\n    return t\n"
    assert checks.engine.grade(exercise, in_place).verdict == "wrong"


# The first line of `cases.py` is its import, so the first line of "cases" below is line 2.
FOUR_CASES = "show('f(1)')\nshow('f(2)')\n\n"
ONE_CASE = "show('f(1)')"
LOOP = "def f(n):\n    n = 1\n    while n: pass\n"
# Each has the files that differ from a sound exercise's, the place that is blamed, and a part of what is said.
FAULTS = {
    "syntax of the preamble": ({"preamble_py": "A = 1\nif A\n    pass"}, "preamble.py:2", "colon is missing"),
    "preamble fails": ({"preamble_py": "A = 0\n\nB = 1 / A"}, "preamble.py:3", "divides by zero"),
    "function of the preamble fails": (
        {"preamble_py": "def g(n):\n    return [][n]", "solution": "def f(n): return g(n)"},
        "preamble.py:2",
        r"`f\(1\)` \(cases.py, line 2\)\. An index",
    ),
    "syntax of the solution": ({"solution": "A = 1\n\ndef f(n):\nreturn n"}, "solution.py:4", "indentation"),
    "syntax of a function that no case uses": ({"solution": DOUBLE + "def g(:\n    pass"}, "solution.py:3", "Syntax"),
    "return outside a function": ({"solution": DOUBLE + "return 3"}, "solution.py:3", "syntax error"),
    "top level of the solution": ({"solution": DOUBLE + "assert f(1) == 3"}, "solution.py:3", "assertion is false"),
    "solution fails": ({"solution": "def f(n):\n    return 2 * nn"}, "solution.py:2", "`nn` does not exist"),
    "solution exits in a call": ({"solution": "import sys\ndef f(n):\n    sys.exit()"}, "solution.py:3", "exit"),
    "solution breaks a ban": (
        {"solution": "def f(n):\n    for k in []: pass", "front": "bans: [for]"},
        "solution.py:2",
        "uses `for`, which the front matter of prompt.md forbids",
    ),
    "solution uses a module that is not offered": (
        {"solution": "import socket\ndef f(n):\n    return socket.AF_INET"},
        "solution.py:[13]",
        "`socket` is not offered",
    ),
    "solution runs out of steps": ({"solution": LOOP, "front": "limits: {steps: 99}"}, "solution.py:3", "never ends"),
    "solution prints for ever": (
        {"solution": "def f(n):\n    while n: print('a' * 999)"},
        "solution.py:2",
        "prints too much",
    ),
    "solution has no return": (
        {"solution": "\ndef f(n):\n    2 * n", "starter_py": "def f(n): ..."},
        "solution.py:2",
        "`f` returns nothing .* Give it a `return`",
    ),
    "syntax of a helper": ({"cases": "import tools", "tools_py": "A = 1\nB = (2"}, "tools.py:2", "bracket"),
    "helper fails": (
        {"cases": "import tools\nshow('f(n)', n=tools.g())", "tools_py": "def g():\n    return {}[1]"},
        "tools.py:2",
        "key is missing",
    ),
    "syntax of a given module": ({"front": "modules: [pile]", "pile_py": "\nclass P\n    a = 1"}, "pile.py:2", "colon"),
    "syntax of cases.py": ({"cases": FOUR_CASES + "show('f(3)'"}, "cases.py:5", "bracket"),
    "syntax of a case": ({"cases": FOUR_CASES + "hide('f(3')"}, "cases.py:5", "bracket"),
    "typo in a case": ({"cases": FOUR_CASES + "hide(\n'ff(3)')"}, "cases.py:5", r"`ff\(3\)` cannot run"),
    "misspelt function": (
        {"solution": "def double(n): return 2 * n", "cases": "show('duble(1)')"},
        "cases.py:2",
        "Did you mean `double`",
    ),
    "misspelt word of cases.py": ({"cases": FOUR_CASES + "shwo('f(3)')"}, "cases.py:5", "Did you mean `show`"),
    "input with another name": ({"cases": FOUR_CASES + "hide('f(size)', n=3)"}, "cases.py:5", "`size` does not exist"),
    "wrong arguments in a case": ({"cases": FOUR_CASES + "hide('f(1, 2)')"}, "cases.py:5", "the arguments"),
    "case with no quotes": ({"cases": FOUR_CASES + "hide(f(3))"}, "cases.py:5", "between quotes"),
    "expected value in a case": ({"cases": FOUR_CASES + "hide('f(3)', 6)"}, "cases.py:5", "comes from solution.py"),
    "input that is not data": ({"cases": FOUR_CASES + "hide('f(n)', n=len)"}, "cases.py:5", "not plain data"),
    "lines as a list": ({"cases": FOUR_CASES + "hide('f(3)').stdin(['a'])"}, "cases.py:5", "takes one text"),
    "size as a word": ({"cases": FOUR_CASES + "hide('f(3)').size('big')"}, "cases.py:5", "`size` has the wrong type"),
    "misspelt option": ({"cases": FOUR_CASES + "hide('f(3)').raise_()"}, "cases.py:5", "Did you mean `raises`"),
    "raises for nothing": ({"cases": FOUR_CASES + "hide('f(3)').raises()"}, "cases.py:5", "raises nothing"),
    "absent file of tests": ({"cases": FOUR_CASES + "hide_tests('t.py')"}, "cases.py:5", "no file of tests"),
    "empty section": ({"cases": FOUR_CASES + "section('End')"}, "cases.py:5", "“End” has no case"),
    "no case": ({"cases": ""}, "cases.py:1", "from 1 to 500 cases"),
    "on one variant only": (
        {"solution": "def f(n): return 1 / n", "cases": "show('f(n)', n=rng.randrange(5))"},
        "solution.py:1",
        r"Variant \d: The reference fails on `f\(0\)` .*ZeroDivisionError",
    ),
    "set order": ({"solution": "def f(n): return list(set('abcdefghijklmnop'))"}, "cases.py:2", "another hash seed"),
    "cases by set order": ({"cases": "show('f(n)', n=list(set('abcdefghijklmnop')))"}, "cases.py:2", "other cases"),
    "near the step budget": (
        {"solution": "def f(n): return [k for k in range(70)]", "front": "limits: {steps: 100}"},
        "cases.py:2",
        r"near a limit \(`limits.steps`\)",
    ),
    "near the memory limit": (
        {"solution": "def f(n): return len(bytes(50_000_000))", "cases": ONE_CASE, "front": "limits: {memory: 64}"},
        "cases.py:2",
        r"near a limit \(`limits.memory`\)",
    ),
    "starter is the solution": ({"starter_py": DOUBLE}, "starter.py:1", "The starter earns points"),
    "starter passes a section": (
        {"starter_py": "def f(n): return 0", "cases": FOUR_CASES + "section('Zero')\nhide('f(0)')"},
        "cases.py:6",
        "The starter earns points",
    ),
    "attempt passes": ({"attempts/wrong.fine_py": DOUBLE}, "attempts/wrong.fine.py:1", "passes every case. Add a"),
    "attempt of another exercise": (
        {"attempts/wrong.old_py": "def triple(n): return n"},
        "attempts/wrong.old.py:1",
        "gets `error`.*must define `f`.*rename it or remove it",
    ),
    "attempt fails otherwise": (
        {"attempts/wrong.old_py": "def f(n):\n    return n[0]"},
        "attempts/wrong.old.py:2",
        r"gets `error`\. On `f\(1\)`",
    ),
    "solution lacks what is required": (
        {"front": "requires: [recursion]"},
        "solution.py:1",
        "does not use `recursion`",
    ),
    "program with no typed line": (
        {"solution": "a = 1\nprint(input())", "cases": "show('run_program()')"},
        "solution.py:2",
        "no line left to read",
    ),
    "syntax of a file of tests": ({"cases": "show_tests('t.py')", "t_py": "\nassert f(1"}, "t.py:2", "bracket"),
    "test that fails": (
        {"cases": "show_tests('t.py')", "t_py": "assert f(1) == 2\n\nassert f(2) == 5"},
        "t.py:3",
        "4 ≠ 5",
    ),
    "judge crashes on a text": (
        {"solution": "def f(n): print(n)", "cases": "show('f(1)', lambda got, expected, printed: int(printed) > 0)"},
        "cases.py:2",
        "crashes on junk",
    ),
    "attempt with no verdict": ({"attempts/idea_py": DOUBLE}, "attempts/idea.py:None", "must start with a verdict"),
    "judge crashes": (
        {"cases": "def judge(got, expected):\n    return got > 0\nshow('f(1)', judge)"},
        "cases.py:3",
        "crashes on junk",
    ),
    "judge has other parameters": ({"cases": FOUR_CASES + "show('f(1)', lambda got: 1)"}, "cases.py:5", "arguments"),
    "judge accepts all": ({"cases": "show('f(1)', lambda got, expected: True)"}, "cases.py:2", "accepts anything"),
    "absent image": ({"prompt_md": "# T\n\n![a](absent.png)"}, "prompt.md:3", "absent.png"),
    "image from elsewhere": ({"prompt.en_md": "# T\n![a](https://a.example/a.png)"}, "prompt.en.md:2", "elsewhere"),
    "absent illustration": ({"prompt_md": "# T\n\n{{ exemples }}"}, "prompt.md:3", "no illustration"),
    "bad formula": ({"remarks_md": "A\n\nB\n\n$\\left( a^$"}, "remarks.md:5", "does not render"),
    "keyword that cannot be banned": ({"front": "bans:\n- for\n- else"}, "prompt.md:4", "`else` cannot be banned"),
    "unknown requirement": (
        {"front": "order: 1\nrequires: [recursif]"},
        "prompt.md:3",
        "cannot be required.*recursion",
    ),
    "required and banned": ({"front": "bans: [for]\nrequires: [for]"}, "prompt.md:3", "both required and banned"),
    "module that is not offered": ({"front": "imports: [socket]"}, "prompt.md:2", "`socket` is not available"),
}
SLOW_FAULTS = {
    "solution loops": ({"solution": LOOP, "cases": ONE_CASE, "front": "limits: {time: 1}"}, "solution.py:3", "of time"),
    "near the time limit": (
        {
            "solution": "from time import process_time as t\ndef f(n):\n    end = t() + 0.3\n    while t() < end: pass",
            "cases": ONE_CASE,
            "front": "limits: {time: 1}",
        },
        "cases.py:2",
        r"near a limit \(`limits.time`\)",
    ),
}


@pytest.mark.parametrize("fault", [*FAULTS, *(pytest.param(name, marks=pytest.mark.not_quick) for name in SLOW_FAULTS)])
def test_a_fault_is_reported_with_its_file_and_line(checks, fault):
    files, place, said = (FAULTS | SLOW_FAULTS)[fault]
    problems = checks.check(make_exercise(**files))
    [(blamed, sentence)] = places_and_sentences(problems)
    assert re.fullmatch(place, blamed), sentence
    assert re.search(said, sentence)
    french_outside_code = re.sub("`[^`]*`", "", problems[0].fr)
    assert not re.search(r"\b(the|is|line|not|limit|ban|fails)\b", french_outside_code, re.IGNORECASE)


DIE = "from random import randint\n\ndef f(n):\n    return randint(1, 6)"
ON_DRAWS = r"depends on the random draws \(solution.py, line \d\).*Give the case a judge"
PROGRAM = "show('run_program()').stdin('4')"
WARNINGS = {
    "die": ({"solution": DIE}, r"cases.py:\d", ON_DRAWS),
    "coin under another name": (
        {"solution": "from random import choice as pick\ndef f(n): return pick('HT')", "cases": ONE_CASE},
        "cases.py:2",
        ON_DRAWS,
    ),
    "draw in a whole program": (
        {"solution": "import random as r\nr.seed(3)\nprint(r.randrange(10**6) + int(input()))", "cases": PROGRAM},
        "cases.py:2",
        ON_DRAWS,
    ),
    "printed set of numbers": ({"solution": "def f(n):\n    print({n, n + 8})"}, "solution.py:2", "prints a set"),
    "printed set of words": (
        {"solution": "def f(n):\n    print('Letters:', set('abcdefghij'))"},
        "solution.py:2",
        "prints a set.*`sorted",
    ),
    "members of a set, printed": ({"solution": "def f(n):\n    print(*{n, n + 8})"}, "cases.py:2", "order of a set"),
    "set made a list": ({"solution": "def f(n): return list(set([n, 8, n]))"}, "cases.py:2", "order of a set"),
    "loop on a set": ({"solution": "def f(n):\n    for k in {n, 8}: print(k)"}, "cases.py:2", "order of a set"),
    "no return and no starter": ({"solution": "def f(n):\n    2 * n"}, "solution.py:1", "returns nothing"),
    "method with no return": (
        {"solution": "class A:\n    def g(self):\n        1", "cases": "show('A().g()')"},
        "solution.py:2",
        "`g` returns nothing",
    ),
    "print for return": (
        {"solution": "def f(n):\n    print(2 * n)", "prompt_md": "# T\n\n`f(n)` renvoie le double."},
        "solution.py:1",
        "prints its result",
    ),
    "starter of the template": (
        {"starter_py": "def double(t):\n    ...", "prompt_md": "# T\n\nLe double de `n`."},
        "starter.py:1",
        "defines `double`",
    ),
    "starter with other parameters": ({"starter_py": "\ndef f(a, b): ..."}, "starter.py:2", "same parameters"),
    "imported starter earns points": ({"starter_py": DOUBLE, "front": "source: a"}, "starter.py:1", "earns points"),
    "starter that has a hole gives a function whole": (
        {"starter_py": DOUBLE + "def g(n):\n    if ... = 0: pass"},
        "cases.py:2",
        "earns points",
    ),
    "attempt whose fault is forgiven": (
        {"attempts/error.top_py": DOUBLE + "exit()"},
        "attempts/error.top.py:1",
        "passes every case",
    ),
    "attempt with an unused import": (
        {"attempts/forbidden.import_py": "import socket\n" + DOUBLE},
        "attempts/forbidden.import.py:1",
        "passes every case",
    ),
    "too few typed lines": (
        {"solution": "print(input())\nprint(input())\nprint(2)", "cases": PROGRAM},
        "cases.py:2",
        r"stops at an `input\(\)` \(solution.py, line 2\)",
    ),
    "judge that does not read the text": (
        {"solution": "def f(n): print(n)", "cases": "show('f(1)', lambda got, expected: got is None)"},
        "cases.py:2",
        "parameter `printed`",
    ),
    "option with no brackets": ({"cases": FOUR_CASES + "hide('f(3)').strict"}, "cases.py:5", r"write `.strict\(\)`"),
}
SOUND = {
    "judged die": {"solution": DIE, "cases": "show('f(1)', lambda got, expected: got in range(1, 7))"},
    "draw that changes nothing": {"solution": "import random\ndef f(n): return sorted(random.sample(range(n), n))"},
    "draw in the case": {"cases": "show('import random; f(random.randrange(99))')"},
    "returned set": {"solution": "def f(n): return {n, n + 8}"},
    "set that is sorted or summed": {"solution": "def f(n): return sorted({n, 8}), sum(k for k in {n, 8})"},
    "set made a list, in any order": {"solution": "def f(n): return [*{n, 8}]", "cases": ONE_CASE + ".any_order()"},
    "printed dictionary and braces": {"solution": "def f(n): print({n: 1, 0: 2}, '{1, 2}')"},
    "change in place": {"solution": "def f(t): t.sort()", "cases": "show('f(t); t', t=[2, 1])"},
    "strict change in place": {"solution": "def f(t): t.sort()", "cases": "show('f(t)', t=[2, 1]).strict()"},
    "starter with a tool of its own": {"starter_py": "def g(): ...\ndef f(n, memo=None): g()"},
    "whole program that waits at its end": {"solution": "print(input())\ninput('Press Enter')", "cases": PROGRAM},
    "recursion that is required": {
        "solution": "def f(n): return n and 2 + f(n % 9 - 1)",
        "front": "requires: recursion",
        "cases": FOUR_CASES,
    },
    "whole program that exits": {"solution": "import sys\nprint(input())\nsys.exit()\nprint(2)", "cases": PROGRAM},
}


@pytest.mark.parametrize("doubt", WARNINGS)
def test_a_doubt_is_a_warning_with_its_file_and_line(checks, doubt):
    files, place, said = WARNINGS[doubt]
    exercise = make_exercise(**files)
    assert checks.check(exercise) == []
    [(blamed, sentence)] = places_and_sentences(checks.warnings(exercise))
    assert re.fullmatch(place, blamed), sentence
    assert re.search(said, sentence)


@pytest.mark.parametrize("name", SOUND)
def test_what_only_looks_doubtful_gets_no_warning(checks, name):
    exercise = make_exercise(**SOUND[name])
    assert checks.check(exercise) == []
    assert checks.warnings(exercise) == []


def test_a_data_file_from_windows_is_read_with_or_without_its_encoding(checks):
    files = exercise_files("def f(): return open('villes.csv').read()", "show('f()')")
    exercise = Exercise("double", files | {"villes.csv": "nom\r\nÉvry\r\n".encode("cp1252")})
    assert checks.check(exercise) == []
    assert checks.engine.key(exercise, 0).entries[0].expected == "nom\nÉvry\n"
    for encoding in ("cp1252", "latin-1"):
        program = f"def f(): return open('villes.csv', encoding='{encoding}').read()"
        assert checks.engine.grade(exercise, program).verdict == "passed"
    [(blamed, sentence)] = places_and_sentences(checks.warnings(exercise))
    assert (blamed, "Windows-1252" in sentence) == ("villes.csv:2", True)


@pytest.mark.not_quick
def test_the_command_gives_each_place_in_its_sentence_and_as_fields(tmp_path, capsys):
    write_exercise(tmp_path / "a", preamble_py="\nA = (", front="order: 1\norder: 2")
    assert check_paths((str(tmp_path),), as_json=True, mutants=False, language="fr", sandbox="auto") == 1
    result = json.loads(capsys.readouterr().out)
    assert result["problems"][0].startswith("preamble.py, ligne 2")
    assert result["warnings"][0].startswith("prompt.md, ligne 3")
    places = [(detail["kind"], detail["file"], detail["line"]) for detail in result["details"]]
    assert places == [("problem", "preamble.py", 2), ("warning", "prompt.md", 3)]


@pytest.mark.not_quick
def test_the_pytest_plugin_collects_one_test_an_exercise(pytester):
    write_exercise(pytester.path / "course" / "sound")
    write_exercise(pytester.path / "course" / "generous", starter_py=DOUBLE)
    result = pytester.runpytest_subprocess("--exercises", "course")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*exercise generous*"])
