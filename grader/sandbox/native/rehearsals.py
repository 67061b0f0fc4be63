"""The requests that a fork server has a guest serve before any child exists, to warm Python up."""

import json

from grader.sandbox.guest.imported_tests.preloading import COMMON_TESTS
from grader.sandbox.guest.precompiled import PREAMBLE_FILENAME, compile_to_text
from grader.sandbox.runtimes import Runtime

# The program of the rehearsal. It means nothing: it only uses the parts of Python that most programs use.
_SOURCE = '''
import random
from collections import deque

class Box:
    """Ordinary school Python."""
    def __init__(self, items):
        self.items = [item * 2 + 1 for item in items if item != 3]

def work(n, name="x"):
    box, seen, text = Box(range(n)), {(0, 0): None}, ""
    rows = [[Box([i]) for i in range(n)] for _ in range(n)]
    random.Random(1).shuffle(box.items)
    while box.items and not n < 0:
        a, b = box.items.pop(), len(rows[0])
        if a == b or a in seen:
            continue
        elif a > b:
            seen[a, b] = max(a - 1, b // 2)
        else:
            text += "".join(map(str, (a, b))) + f"{name}"
        for row in rows:
            row[0].items.append(True)
    return text if n % 2 else [len({a for a in seen}), (1.5, None)]
'''
_LOAD_ARGUMENTS = {
    "source": _SOURCE,
    "preamble": "",
    "compiled_preamble": compile_to_text(_SOURCE, PREAMBLE_FILENAME),
    "rules": {"bans": [], "imports": None, "modules": []},
    "limits": {"output": 1000, "result": 10000, "steps": None},
    "exported_names": ["work"],
    "import_name": "",
    "files": {},
    "runs_top_level": True,
}


def _school_request(case_code: str) -> bytes:
    cases = [("case", {"code": case_code, "seed": 1, "given": f'{{"dict":[["n",{n}]]}}'}) for n in (4, 7)]
    return json.dumps([("load", _LOAD_ARGUMENTS), *cases]).encode()


SCHOOL = _school_request("work(n)")


def request_for(runtime: Runtime) -> bytes:
    """Return a request that uses what most programs use in `runtime`."""
    if "numpy" in runtime.packages and "pytest" not in runtime.packages:
        from grader.sandbox.guest.science import warming

        source = warming.PLOTS if "matplotlib" in runtime.packages else warming.ARRAYS
        drawing_cases = [("case", {"code": "work(n)", "seed": 1, "given": '{"dict":[["n",4]]}', "draws": True})] * 3
        return json.dumps([("load", _LOAD_ARGUMENTS | {"source": source}), *drawing_cases]).encode()
    if runtime is Runtime.TOOLBOX:
        sql_case = {"code": "from grader.sandbox.guest.sql.session import rehearse; rehearse()", "seed": 1}
        school = json.loads(_school_request("len({part for part in str(work(n))})"))
        return json.dumps([*school, ("case", sql_case | {"given": '{"dict":[]}'})]).encode()
    if "pytest" not in runtime.packages:
        # A case's code is compiled once in a process. This one is new, as that of a real case is.
        return _school_request("len({part for part in str(work(n))})")
    tests = "from program import work\n" + COMMON_TESTS
    load = _LOAD_ARGUMENTS | {"import_name": "program", "shared": [], "module_sources": {"tests": tests}}
    paths = ("test_common", "Case::test_common")
    cases = [("case", {"test": "unit", "file": "tests", "code": path, "seed": 1}) for path in paths]
    return json.dumps([("load", load), *cases]).encode()
