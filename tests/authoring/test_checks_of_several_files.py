"""What `check`, the mutants and the generation of cases make of an exercise that has several files."""

from grader.authoring import fragile_results, mutants, proofreading, sample_programs
from grader.authoring.generation import proposals
from grader.exercise.model import Exercise
from tests.several_files import MAIN, SOLUTION, TOOLS, folder, lab
from tests.support import exercise_files

STARTER = folder("starter", main=MAIN, tools="def double(n):\n    ...\n\ndef half(n):\n    ...\n")


def test_a_sound_exercise_has_no_problem_and_no_warning(checks):
    exercise = lab(others=STARTER | folder("attempts/wrong.sum", main=MAIN, tools=TOOLS.replace("*", "+")))
    assert checks.check(exercise) == []
    assert checks.warnings(exercise) == []


def test_an_attempt_that_misses_its_verdict_is_blamed_in_its_own_file(engine):
    exercise = lab(others=folder("attempts/wrong.zero", main=MAIN, tools=TOOLS.replace("// 2", "// 0")))
    problem = sample_programs.attempt_problem(engine, exercise.attempts[0], engine.key(exercise, 0))
    assert (problem.file, problem.line) == ("attempts/wrong.zero/tools.py", 5)


def test_mutants_cover_every_file(engine):
    solution = {"main": "import tools\ndef f(n): return tools.g(n) or 1", "tools": "def g(n):\n    return n > 0"}
    survivors = mutants.trial(engine, lab(solution, 'show("f(5)")')).survivors
    places = {(survivor.mutant.file, survivor.mutant.line) for survivor in survivors}
    assert places == {("solution/main.py", 2), ("solution/tools.py", 2)}


def test_fragile_results_are_found_in_any_file(engine):
    tools = "import random\ndef roll():\n    return random.random()\ndef walk():\n    return list({1, 2, 3})\n"
    exercise = lab({"main": "from tools import *", "tools": tools}, 'show("roll()")\nshow("walk()")')
    key = engine.key(exercise, 0)
    assert "(solution/tools.py, line 3)" in fragile_results.dependence_on_draws([key], exercise).en
    assert "`walk()` depends on the order of a set" in fragile_results.dependence_on_set_order(key).en


def test_each_file_of_the_starter_is_proofread():
    [warning] = proofreading.warnings(lab(others=STARTER | {"starter/tools.py": "\ndef half(n, m): ..."}))
    assert (warning.file, warning.line) == ("starter/tools.py", 2)


def test_a_folder_that_is_passed_over_gets_a_warning():
    [warning] = proofreading.warnings(Exercise("double", exercise_files() | {"solution/main.py": b""}))
    assert warning.en.endswith("Keep one. As it stands, `solution/` is not used.")


def test_generated_cases_call_a_function_through_its_file(engine):
    exercise = lab(SOLUTION | {"main": ""}, 'show("tools.half(n)", n=8)')
    offer = proposals.offer(engine.key(exercise, 0))
    assert offer.proposals
    assert all(proposal.line.startswith('hide("tools.half(n)"') for proposal in offer.proposals)
