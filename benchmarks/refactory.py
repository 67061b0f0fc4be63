"""Grades real students' programs: questions 1 to 3 of the Refactory data set (Hu et al., ASE 2019).

Run `python -m benchmarks.refactory FOLDER`, where FOLDER holds `question_1` and the others. With `--seed N`, it prints
a sample of the failing programs with their explanations instead, to be read and labelled.
"""

import argparse
import contextlib
import random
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
GENERAL = {
    *("exception", "index", "none_used", "key_missing", "inside_a_call", "result_unusable", "syntax"),
    *("cpu", "memory", "output", "crashed", "wall", "recursion_limit"),
}
QUESTIONS = ("question_1", "question_2", "question_3")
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
        for question in (Path(folder, name) for name in QUESTIONS):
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


def print_sample(folder, seed, size):
    """Print the first `size` programs that fail, of those labelled wrong, in an order drawn from `seed`."""
    exercises = {name: exercise_of(Path(folder, name)) for name in QUESTIONS}
    files = [(name, file) for name in QUESTIONS for file in sorted(Path(folder, name).glob("code/wrong/*.py"))]
    random.Random(seed).shuffle(files)
    printed = 0
    with contextlib.closing(start.start("native", start.cores())) as sandbox:
        engine = Engine(sandbox)
        for name, file in files:
            program = source.decode(file.read_bytes())
            report = engine.grade(exercises[name], program)
            if report.verdict != "passed":
                printed += 1
                print(f"=== {printed}. {file.name}: {report.verdict.value}")
                print_failure(program, report)
            if printed == size:
                break


def print_failure(program, report):
    for number, line in enumerate(program.split("\n"), start=1):
        if line.strip():
            print(f"{number:3} {line.rstrip()}")
    detail = report.detail
    case = "" if report.lead is None else report.cases[report.lead].call
    for label, text in [("case", case), ("expected", detail.expected), ("got", detail.got), ("Python", detail.python)]:
        if text:
            print(f"{label}: {text}")
    explanation = detail.explanation
    where = f"line {explanation.line}" if explanation.line else "no line"
    print(f"explanation ({explanation.rule}, {where}): {explanation.text.en}\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("--seed", type=int, help="print a sample of failing programs, drawn by this seed")
    parser.add_argument("--size", type=int, default=100, help="how many programs the sample has")
    options = parser.parse_args()
    if options.seed is None:
        sys.exit(main(options.folder))
    print_sample(options.folder, options.seed, options.size)
