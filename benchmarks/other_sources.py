"""Plain CPython on the public notebooks and CodeRunner questions, for `collections_import.py` to compare with.

Each function takes what the importer found and a program (None for the reference), and returns code that gives True if
the program passes, with that code's variables. They read the files by themselves, and use nothing of the importer's.
"""

import json
import re

from defusedxml import ElementTree

CELLS = """
scope = {"__name__": "__main__"}
for cell in cells:
    exec(cell, scope)
True
"""
# Moodle runs the answer, then the test. Templates differ in small ways, and passing in any one of these ways counts.
CODERUNNER = """
import io, itertools, re, sys
def lines(text):
    return [line.rstrip() for line in text.rstrip().split("\\n")]
def passes(test, echoes, form, strips_main):
    def read_line(prompt=""):
        line = sys.stdin.readline().rstrip("\\n")
        print(prompt + (line + "\\n" if echoes else ""), end="")
        return line
    sys.stdin, sys.stdout = io.StringIO(test["stdin"]), io.StringIO()
    answer = re.sub(r"(?m)^main\\(\\)", "", program) if strips_main else program
    try:
        exec(answer + "\\n" + form.format(**test), {"__name__": "__main__", "input": read_line})
    except Exception:
        return False
    return lines(sys.stdout.getvalue()) == lines(test["expected"])
forms = "{testcode}", "{extra}\\n{testcode}", "print(repr({testcode}))"
ways = itertools.product((False, True), forms, (False, True))
bool(tests) and any(all(passes(test, *way) for test in tests) for way in ways)
"""


def _cells_to_run(path):
    """Return the code of a notebook as IPython would run it, with each `%run` replaced by its file."""
    written, cells = {}, []
    for cell in json.loads(path.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        if writing := re.match(r"%%writefile (\S+)\n", source):
            written[writing[1]] = source[writing.end() :]
            continue
        for name in re.findall(r"(?m)^%?run (?:-i )?(\S+)", source):
            cells.append(written[name] if name in written else (path.parent / name).read_text("utf-8"))
        cells.append(re.sub(r"(?m)^(%|run ).*", "", source))
    # A few notebooks write their tests, and leave it to the reader to run them.
    return cells + [code for code in written.values() if code not in cells]


def challenge_notebook(found, program):
    cells = _cells_to_run(found.source.with_name(found.source.name.replace("_challenge.", "_solution.")))
    if program is not None:
        given = [cell for cell in _cells_to_run(found.source) if "TODO" not in cell and "unittest" not in cell]
        cells = [*given, program, *(cell for cell in cells if "unittest" in cell)]
    return CELLS, {"cells": cells}


def coderunner_question(found, program):
    questions = ElementTree.parse(found.source).getroot()
    question = next(each for each in questions if " ".join(each.findtext("name/text", "").split()) == found.part)
    tests = [
        {field: test.findtext(f"{field}/text", "") for field in ("testcode", "stdin", "extra", "expected")}
        for test in question.findall("testcases/testcase")
    ]
    return CODERUNNER, {"program": question.findtext("answer", "") if program is None else program, "tests": tests}
