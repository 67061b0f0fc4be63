"""Plain CPython on the public collections, for `collections_import.py` to compare with.

Each function lists the exercises of one checkout. It reads the files by itself and uses nothing of the importer's, so
an exercise that the importer overlooks still counts. They run under `exec`, `doctest` and pytest themselves, on the
files as they are, in a confined process with the policy off.
"""

import json
import re
import textwrap
from dataclasses import dataclass
from pathlib import Path

import yaml
from defusedxml import ElementTree

from grader.sandbox.runtimes import Runtime


@dataclass(frozen=True)
class Listed:
    """One exercise of a collection."""

    # Its file or folder, and its name if the file holds several.
    source: Path
    # It gives True if the reference passes, from the variables `given`.
    code: str
    given: dict
    runtime: Runtime = Runtime.SCHOOL
    part: str = ""


SCRIPT = """
scope = {"terminal_message": print}
for part in parts:
    exec(part, scope)
True
"""
# The files go in the sandbox's folder in memory. That needs a finder of modules, since Python's reads the real disk.
PYTEST = """
import importlib.abc, importlib.util, pathlib, sys, pytest
from _pytest.config import default_plugins
from grader.sandbox.guest.files import Files
Files({})
class InMemory(importlib.abc.SourceLoader):
    def get_filename(self, name):
        stems = [pathlib.Path(folder, *name.split(".")).absolute() for folder in (".", "tests")]
        paths = [path for stem in stems for path in (stem / "__init__.py", stem.with_suffix(".py"))]
        return next((str(path) for path in paths if path.is_file()), None)
    def get_data(self, path):
        return pathlib.Path(path).read_bytes()
    def find_spec(self, name, *_):
        return importlib.util.spec_from_loader(name, self) if self.get_filename(name) else None
for name, text in files.items():
    pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
    pathlib.Path(name).write_text(text, "utf-8")
    sys.modules.pop(name.removesuffix(".py"), None)
sys.meta_path.insert(0, InMemory())
unusable = "cacheprovider", "faulthandler"
options = ["-q", "--assert=plain", "--capture=sys", "--disable-plugin-autoload"]
options += [f"-pno:{name}" for name in default_plugins if f"_pytest.{name}" not in sys.modules or name in unusable]
pytest.main([*options, *tests]) == 0
"""
# LearnPack gives `app` to its tests: the program as a module, or if it defines no function, as the body of one.
LEARNPACK_CONFTEST = """
import re, textwrap, types
def pytest_generate_tests(metafunc):
    if "stdin" in metafunc.fixturenames:
        metafunc.parametrize("stdin", ["[]"])
    if "app" in metafunc.fixturenames:
        source, module = open("app.py").read(), types.ModuleType("cached_app")
        if not re.search(r"def\\s+[a-zA-Z]", source):
            source = "def execute_app():\\n    pass\\n" + textwrap.indent(source, "    ")
        exec(source, vars(module))
        metafunc.parametrize("app", [getattr(module, "execute_app", module)])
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


def _read(path):
    return path.read_text("utf-8-sig") if path.is_file() else ""


def _texts_under(folder):
    paths = [path for path in folder.rglob("*") if path.suffix in (".py", ".txt", ".csv")]
    return {path.relative_to(folder).as_posix(): _read(path) for path in paths}


def ensi(top):
    for script in sorted(top.rglob("exo.py")):
        header = re.findall(r"(?s)#[ -]*HDR[ -]*#(.*)#[ -]*HDR[ -]*#", _read(script))
        solution = _read(min(script.parent.rglob("exo_corr.py"), key=lambda path: len(path.parts)))
        yield Listed(script, SCRIPT, {"parts": [*header, solution, _read(script.parent / "exo_test.py")]})


def sections(top):
    for script in sorted(top.rglob("*.py")):
        _, *pieces = re.split(r"(?m)^#[ -]*(?:PYODIDE|PMT) *: *(\w+).*", _read(script))
        named = {"corr": "raise LookupError"} | dict(zip(pieces[::2], pieces[1::2], strict=True))
        if "code" in named:
            yield Listed(
                script, SCRIPT, {"parts": [named.get(name, "") for name in ("env", "corr", "tests", "secrets")]}
            )


def exercism(top):
    for config in sorted(top.glob("*/*/.meta/config.json")):
        folder, named = config.parent.parent, json.loads(_read(config))["files"]
        example = _read(folder / (named.get("example") or named["exemplar"])[0])
        files = _texts_under(folder) | {named["solution"][0]: example}
        yield Listed(folder, PYTEST, {"files": files, "tests": named["test"]}, Runtime.TESTS)


def exam(top):
    """List the subjects of the national exam. A correction is any one of its blocks of code, or all of them."""
    for page in sorted(top.glob("*/files/*/enonce.md")):
        fences = re.findall(r"(?s)``` *python.*?\n(.*?)```", _read(page.with_name("correction.md")))
        blocks = [textwrap.dedent(fence) for fence in fences if not fence.lstrip().startswith(">>>")]
        statement = re.sub(r"(?m)^ *```.*", "", _read(page))
        yield Listed(page.parent, DOCTEST, {"programs": [*blocks, "\n".join(blocks)], "statement": statement})


def jetbrains(top):
    for info in sorted(top.rglob("task-info.yaml")):
        names = [file["name"] for file in yaml.safe_load(_read(info)).get("files", ())]
        if tests := [name for name in names if Path(name).name.startswith("test")]:
            files = {"tests/__init__.py": ""} | _texts_under(info.parent)
            files.pop("__init__.py", None)  # The editor runs the tests from within the task, which is no package.
            yield Listed(info.parent, PYTEST, {"files": files, "tests": tests}, Runtime.TESTS)


def learnpack(top):
    for solution in sorted(top.rglob("solution.hide.py")):
        files = _texts_under(solution.parent) | {"app.py": _read(solution), "conftest.py": LEARNPACK_CONFTEST}
        yield Listed(solution.parent, PYTEST, {"files": files, "tests": ["test.py"]}, Runtime.TESTS)


def coderunner(top):
    for export in sorted(top.glob("*.xml")):
        for question in ElementTree.parse(export).getroot():
            # With Twig, the answer is a template and no program. Unexpanded, it may still print the `{{ }}` expected.
            is_a_template = question.findtext("twigall") == "1"
            if is_a_template or "python" not in question.findtext("coderunnertype", "").lower():
                continue
            tests = [
                {field: test.findtext(f"{field}/text", "") for field in ("testcode", "stdin", "extra", "expected")}
                for test in question.findall("testcases/testcase")
            ]
            name = " ".join(question.findtext("name/text", "").split())
            yield Listed(export, CODERUNNER, {"program": question.findtext("answer", ""), "tests": tests}, part=name)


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


def notebooks(top):
    for challenge in sorted(top.rglob("*_challenge.ipynb")):
        solution = challenge.with_name(challenge.name.replace("_challenge.", "_solution."))
        cells = _cells_to_run(solution) if solution.is_file() else ["raise LookupError"]
        yield Listed(challenge, CELLS, {"cells": cells})
