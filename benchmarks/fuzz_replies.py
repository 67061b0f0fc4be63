"""Feeds damaged and invented replies to all that reads a child's replies: the decoder, the marking and the report.

Run `python -m benchmarks.fuzz_replies [ROUNDS]`. The replies are real ones, mutated as JSON and as bytes, with a fixed
seed. No submission runs.
"""

import contextlib
import faulthandler
import json
import random
import sys
from collections import Counter
from dataclasses import asdict

from grader.grading import feedback, verdicts
from grader.grading.engine import Engine
from grader.grading.report import Report
from grader.sandbox import runner, start
from grader.sandbox.protocol import read_outcome
from tests.support import make_exercise

HANG_SECONDS = 60
TAGS = "int tuple set frozenset deque dict bytes complex range fraction cycle opaque object other".split()
ATOMS = [
    None,
    True,
    0,
    -1,
    2**63,
    10**400,
    1.5,
    float("nan"),
    float("inf"),
    "",
    "0x" + "f" * 5000,
    "a:b",
    "\ud800",
    "\0",
]
ATOMS += ["returned", "raised", "syntax", "forbidden", "steps", "cpu", "x" * 3000]
CASES = """
show("f(1)"); show("[f(1), {2: {3.5}}, 'a' + chr(10) + 'b']"); show("[f(1), f(2)]").any_order()
show("f(None)").raises(); show("range(f(1))"); show("print(f(1))"); show("f(1)").size(1); show_tests("script.py")
"""


def invented(chance, depth=0):
    kind = chance.randrange(5 if depth < 4 else 1)
    if kind < 2:
        return chance.choice(ATOMS)
    members = [invented(chance, depth + 1) for _ in range(chance.randrange(4))]
    return members if kind == 2 else {chance.choice(TAGS): members if kind == 3 else invented(chance, depth + 1)}


def mutated(chance, value):
    """A string that holds JSON is mutated inside too."""
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        copy = value.copy()
        place = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        place = "value" if isinstance(copy, dict) and "value" in copy and chance.random() < 0.6 else place
        copy[place] = mutated(chance, copy[place])
        return copy
    if isinstance(value, str) and chance.random() < 0.8:
        with contextlib.suppress(ValueError):
            depth = chance.choice([0] * 20 + [90, 400, 5000])
            return "[" * depth + json.dumps(mutated(chance, json.loads(value))) + "]" * depth
    return invented(chance)


def damaged(chance, outcome):
    reply = bytearray(json.dumps(mutated(chance, asdict(outcome))).encode())
    for _ in range(chance.choice([0] * 8 + [1, 5])):
        place = chance.randrange(len(reply) + 1)
        reply[place : place + chance.randrange(3)] = chance.randbytes(chance.randrange(3))
    return read_outcome(bytes(reply))


def fuzz(engine, rounds):
    """Returns how often each verdict came out. A crash raises, and a hang ends the process."""
    exercise = make_exercise(cases=CASES, script_py="n = 1\nassert f(n) == 2", front="limits: {steps: 1000}")
    key, chance, tally = engine.key(exercise, 0), random.Random(0), Counter()
    sources = [exercise.solution, "def f(n):\n    return [n, {n: 'a'}]", "def f(n):\n    return [][n or m]", "def f(:"]
    calls = [entry.call for entry in key.entries]
    real = {each: runner.run(engine.sandbox, key.program(each), key.limits, calls) for each in sources}
    for _ in range(rounds):
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
        source = chance.choice(sources)
        outcomes = [real[source].top_level, *real[source].cases]
        place = chance.randrange(len(outcomes))
        outcomes[place] = damaged(chance, outcomes[place])
        marked = verdicts.decide(key, key.entries, runner.Facts(outcomes[0], tuple(outcomes[1:])))
        tally[Report.from_json(feedback.report(key, source, marked).to_json()).verdict.value] += 1
    faulthandler.cancel_dump_traceback_later()
    return tally


if __name__ == "__main__":
    with contextlib.closing(start.start()) as sandbox:
        print(dict(fuzz(Engine(sandbox), int(sys.argv[1]) if sys.argv[1:] else 20_000)))
