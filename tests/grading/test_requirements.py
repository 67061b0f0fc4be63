"""`requires` asks for recursion, a keyword or an operator in the code that the cases lead to."""

import pytest

CASES = 'show("f(n)", n=3)\nhide("f(n)", n=9)'
RECURSIVE = "def f(n): return n and 2 + f(n - 1)\n"
LOOP = "def f(n):\n    total = 0\n    while total < 2 * n: total += 1\n    return total\n"


@pytest.mark.parametrize(
    "program",
    [
        RECURSIVE,
        "from functools import cache\n@cache\n" + RECURSIVE,
        "def helper(n): return n and 2 + helper(n - 1)\ndef f(n): return helper(n)",
        "def f(n):\n    def inner(k): return k and 2 + inner(k - 1)\n    return inner(n)",
        "def f(n): return n and 2 + g(n - 1)\ndef g(n): return f(n)",
        "f = lambda n: n and 2 + f(n - 1)",
        "def f(n): return n and 2 + sum(map(f, [n - 1]))",
        "class A:\n    def twice(self, n): return n and 2 + self.twice(n - 1)\ndef f(n): return A().twice(n)",
    ],
)
def test_any_form_of_recursion_meets_the_requirement(grade, program):
    assert grade(program, RECURSIVE, CASES, "requires: [recursion]").verdict == "passed"


@pytest.mark.parametrize(
    ("program", "solution", "requirement"),
    [
        (LOOP, RECURSIVE, "recursion"),
        (LOOP + "def unused(n): return unused(n)", RECURSIVE, "recursion"),
        ("def f(n):\n    if False: f(0)\n    return 2 * n", RECURSIVE, "recursion"),
        ("def f(n): return 2 * n  # while", LOOP, "while"),
        ("def f(n): return 2 * n\nwhile False: pass", LOOP, "while"),
    ],
)
def test_code_that_no_case_leads_to_does_not_meet_it(grade, program, solution, requirement):
    report = grade(program, solution, CASES, f"requires: [{requirement}]")
    assert (report.verdict, report.score, report.line) == ("forbidden", 0, 1)
    assert requirement in report.message.en


def test_a_requirement_holds_where_the_reference_meets_it_and_costs_that_section_only(grade):
    cases = "".join(f'section("{name}")\nshow("{name}(n)", n=3)\n' for name in "fgh")
    solution = RECURSIVE + RECURSIVE.replace("f(", "g(") + "def h(n): return n"
    report = grade(RECURSIVE + "def g(n): return 2 * n\ndef h(n): return n", solution, cases, "requires: [recursion]")
    assert (report.verdict, report.line) == ("forbidden", 2)
    assert [case.verdict for case in report.cases] == ["passed", "forbidden", "passed"]
