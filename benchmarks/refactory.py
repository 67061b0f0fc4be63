"""Grades real students' programs: questions 1 to 3 of the Refactory data set (Hu et al., ASE 2019).

Run `python -m benchmarks.refactory FOLDER`, where FOLDER holds `question_1` and the others.
"""

import contextlib
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.common import machine, plainly, verdict
from grader.exercise.model import Exercise
from grader.grading import source
from grader.grading.engine import Engine
from grader.sandbox import start

# These say no more than Python's own message, or than the limit's name.
GENERAL = {"exception", "index", "cpu", "memory", "output", "crashed", "wall", "syntax"}
PLAIN = """
scope = {"__name__": "__main__"}
exec(preamble, scope)
exec(program, scope)
all(eval(call, scope) == eval(expected) for call, expected in tests)
"""


def tests_of(question):
    inputs = sorted(question.glob("ans/input_*.txt"))
    pairs = [(file, file.with_name(file.name.replace("input", "output"))) for file in inputs]
    return [tuple(file.read_text("utf-8").strip() for file in pair) for pair in pairs]


def disagreements(sandbox, question, exercise, graded):
    """With plain CPython on the data set's own expected values."""
    given = {"preamble": exercise.preamble, "tests": tests_of(question)}
    for file, (program, report) in graded.items():
        if plainly(sandbox, PLAIN, given | {"program": program}, seconds=2) != (report.verdict == "passed"):
            is_forgiven = any(note.rule == "top_level_stopped" for note in report.notes)
            yield f"{file.name}: {report.verdict.value}", is_forgiven


def exercise_of(question):
    calls = [call for call, _ in tests_of(question)]
    files = {
        "prompt.md": b"# Refactory",
        "cases.py": "\n".join(["from grader.cases import show", *(f"show({call!r})" for call in calls)]).encode(),
        "solution.py": next(question.glob("code/reference/*.py")).read_bytes(),
        "preamble.py": b"".join(file.read_bytes() for file in question.glob("code/global.py")),
    }
    return Exercise(question.name, files)


def main(folder):
    reports, differing, on_wasi = {"correct": [], "wrong": []}, [], []
    with contextlib.ExitStack() as stack:
        sandbox, wasi = (
            stack.enter_context(contextlib.closing(start.start(k, start.cores()))) for k in ("native", "wasi")
        )
        engine, other, pool = Engine(sandbox), Engine(wasi), stack.enter_context(ThreadPoolExecutor(start.cores()))
        for question in (Path(folder, f"question_{number}") for number in (1, 2, 3)):
            exercise = exercise_of(question)
            for label, found in reports.items():
                files = sorted(question.glob(f"code/{label}/*.py"))
                programs = [source.decode(file.read_bytes()) for file in files]
                graded = list(pool.map(engine.grade, [exercise] * len(programs), programs))
                found += graded
                again = pool.map(other.grade, [exercise] * len(programs), programs)
                both = zip(files, graded, again, strict=True)
                on_wasi += [
                    (file.name, a.verdict.value, b.verdict.value) for file, a, b in both if a.verdict != b.verdict
                ]
                by_file = dict(zip(files, zip(programs, graded, strict=True), strict=True))
                differing += disagreements(sandbox, question, exercise, by_file)
    print(machine())
    for label, found in reports.items():
        print(f"labelled {label}: {len(found)}, {dict(Counter(report.verdict.value for report in found))}")
    stopped = [report for report in reports["wrong"] if report.verdict not in ("passed", "wrong", "forbidden")]
    rules = Counter(report.detail.explanation.rule for report in stopped)
    specific = sum(count for rule, count in rules.items() if rule not in GENERAL)
    print(f"{specific} of the {len(stopped)} that raise or meet a limit get a specific explanation: {dict(rules)}")
    print(f"differ from plain CPython, and whether by the rule on top-level errors: {differing}")
    print(f"verdicts that differ, native and WASI: {on_wasi}")
    return verdict(
        ("pass in one sandbox alone", sum("passed" in each for each in on_wasi), "<=", 0),
        ("share, in %", 100 * specific / len(stopped), ">=", 90),
        ("labelled correct and refused", sum(each.verdict != "passed" for each in reports["correct"]), "<=", 0),
        ("other differences", sum(not is_forgiven for _, is_forgiven in differing), "<=", 0),
    )


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
