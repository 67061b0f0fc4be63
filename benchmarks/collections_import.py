"""Imports four public collections, and compares with plain CPython on their own tests.

Run `python -m benchmarks.collections_import FOLDER`, where FOLDER holds the checkouts `lapins`, `tp-informatique-etoy`,
`python` (Exercism's) and `terminale_nsi`. Plain CPython is `exec`, `unittest` and `doctest` themselves on the files as
they are, in a confined process with the policy off.
"""

import json
import re
import sys
import textwrap
from pathlib import Path

from benchmarks.common import machine, plainly, verdict
from grader.authoring.check import checker
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer

SCRIPT = """
scope = {"terminal_message": print}
for part in parts:
    exec(part, scope)
True
"""
UNITTEST = """
import io, sys, types, unittest
sys.modules["pytest"] = types.SimpleNamespace(mark=types.SimpleNamespace(task=lambda **_: lambda test: test))
for name, source in modules:
    module = sys.modules[name] = types.ModuleType(name)
    exec(source, vars(module))
result = unittest.TextTestRunner(io.StringIO()).run(unittest.defaultTestLoader.loadTestsFromModule(module))
result.wasSuccessful() and result.testsRun > 0
"""
DOCTEST = """
import ast, doctest
class ByValue(doctest.OutputChecker):
    def check_output(self, want, got, flags):
        try:
            return ast.literal_eval(want) == ast.literal_eval(got)
        except (SyntaxError, ValueError):
            return super().check_output(want, got, flags)
def passes(program):
    scope = {"__name__": "exercise"}
    try:
        exec(program, scope)
    except Exception:
        return False
    test = doctest.DocTestParser().get_doctest(statement, scope, "examples", None, 0)
    result = doctest.DocTestRunner(ByValue(), optionflags=doctest.NORMALIZE_WHITESPACE).run(test, out=len)
    return result.attempted > 0 and not result.failed
any(map(passes, programs))
"""


def read(path):
    return path.read_text("utf-8-sig") if path.is_file() else ""


def ensi(script, program):
    header = re.findall(r"(?s)#[ -]*HDR[ -]*#(.*)#[ -]*HDR[ -]*#", read(script))
    solution = read(min(script.parent.rglob("exo_corr.py"), key=lambda path: len(path.parts)))
    return SCRIPT, {"parts": [*header, solution if program is None else program, read(script.parent / "exo_test.py")]}


def sections(script, program):
    _, *pieces = re.split(r"(?m)^#[ -]*(?:PYODIDE|PMT) *: *(\w+).*", read(script))
    named = dict(zip(pieces[::2], pieces[1::2], strict=True))
    program = named.get("corr", "raise LookupError") if program is None else program
    return SCRIPT, {"parts": [named.get("env", ""), program, named.get("tests", ""), named.get("secrets", "")]}


def exercism(folder, program):
    files = json.loads(read(folder / ".meta/config.json"))["files"]
    stub, test = folder / files["solution"][0], folder / files["test"][0]
    program = read(folder / (files.get("example") or files["exemplar"])[0]) if program is None else program
    helpers = [(each.stem, read(each)) for each in sorted(folder.glob("*.py")) if each not in (stub, test)]
    return UNITTEST, {"modules": [*helpers, (stub.stem, program), (test.stem, read(test))]}


def exam(folder, program):
    """A correction is any one of its blocks of code, or all of them."""
    fences = re.findall(r"(?s)``` *python.*?\n(.*?)```", read(folder / "correction.md"))
    fences = [textwrap.dedent(each) for each in fences if not each.lstrip().startswith(">>>")]
    statement = re.sub(r"(?m)^ *```.*", "", read(folder / "enonce.md"))
    return DOCTEST, {"programs": [*fences, "\n".join(fences)] if program is None else [program], "statement": statement}


# With how many must be imported, and how many that pass on plain CPython may be missed.
COLLECTIONS = [
    ("e-nsi", [f"lapins/docs/N{level}" for level in (1, 2, 3)], ensi, 10, 0),
    ("sections", ["tp-informatique-etoy/docs"], sections, 19, 0),
    ("Exercism", ["python/exercises"], exercism, 155, 6),
    ("national exam", ["terminale_nsi/includes"], exam, 255, 12),
]


def main(folder):
    print(machine())
    targets = []
    with checker() as checks:
        sandbox = checks.engine.sandbox
        for name, places, plain, least, missed in COLLECTIONS:
            found = imported = sound = both = lenient = 0
            for place in places:
                importer = Importer(checks, Collection(Path(folder, place), stands_alone=False))
                for each in importer.found:
                    result, passes = importer.convert(each), plainly(sandbox, *plain(each.source, None))
                    exercise = result.exercise
                    found, imported, sound = found + 1, imported + bool(exercise), sound + passes
                    both += passes and bool(exercise)
                    if not exercise:
                        print(
                            f"  {'MISSED' if passes else 'refused'}: {result.source}: {result.problems[0].en[:150]!r}"
                        )
                    if exercise and checks.engine.grade(exercise, exercise.starter).verdict == "passed":
                        fails = not plainly(sandbox, *plain(each.source, exercise.starter))
                        lenient += fails
                        print(f"  its starter passes: {result.source}{', but NOT on plain CPython' * fails}")
            print(f"{name}: {found} found, {imported} imported; {both} of the {sound} that pass on plain CPython")
            targets += [(f"{name}, imported", imported, ">=", least), (f"{name}, missed", sound - both, "<=", missed)]
            targets += [(f"{name}, starters that pass here alone", lenient, "<=", 0)]
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
