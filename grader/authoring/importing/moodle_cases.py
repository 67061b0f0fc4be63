"""Makes cases of a CodeRunner question's tests, once its answer is seen to print what the export expects."""

import ast
import math
from collections.abc import Sequence
from dataclasses import dataclass

from grader.authoring import pycode
from grader.authoring.importing import docstrings, lifted_tests, statements
from grader.authoring.importing.lifted_tests import literal
from grader.authoring.importing.material import Material
from grader.authoring.importing.statements import Statement
from grader.exercise.model import ExerciseError
from grader.grading.teacher_code import cause
from grader.i18n import Text, say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Sandbox

EQUALITY = "EqualityGrader"
# How each of CodeRunner's graders compares two texts. The last two are copied into `cases.py`, for a judge.
COMPARISONS = {
    EQUALITY: """
def agrees(printed, wanted):
    def lines(output):
        return [line.rstrip() for line in output.rstrip().split("\\n")]

    return lines(printed) == lines(wanted)
""",
    "NearEqualityGrader": '''
def agrees(printed, wanted):
    """Case, blank lines and the number of spaces do not count."""

    def lines(output):
        return [re.sub(r"[ \\t]{2,}", " ", line.rstrip()) for line in output.lower().split("\\n") if line.strip()]

    return lines(printed) == lines(wanted)
''',
    "RegexGrader": '''
def agrees(printed, wanted):
    """`wanted` is a regular expression, which some part of the printed text must match."""
    return bool(re.search(wanted.rstrip(), printed, re.MULTILINE | re.DOTALL))
''',
}
_JUDGE = """
def prints(wanted):
    def judge(got, expected, printed):
        assert agrees(printed, wanted), text({message.fr!r}, en={message.en!r})

    return judge
"""
# This runs confined. It runs one test after the answer, and gives the fields of a `_Trial`.
_TRIAL = """
import ast, io, re, sys
def run(prompt_format):
    def read_line(prompt=""):
        line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        print(prompt_format.format(prompt=prompt, line=line.rstrip("\\n")), end="")
        return line.removesuffix("\\n")
    scope = {"__name__": "__main__", "input": read_line}
    sys.stdin, sys.stdout = io.StringIO(typed if is_whole else ""), io.StringIO()
    try:
        exec(program, scope)
    except (SystemExit, *[EOFError][is_whole:]):
        pass
    if not is_whole:
        sys.stdin, sys.stdout = io.StringIO(typed), io.StringIO()
    exec(preparation, scope)
    start = len(sys.stdout.getvalue()) if preparation and not is_whole else 0
    body = ast.parse(code).body
    last = body.pop().value if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), "test", "exec"), scope)
    value = eval(compile(ast.Expression(last), "test", "eval"), scope) if last else None
    return sys.stdout.getvalue(), sys.stdout.getvalue()[start:], value is not None
exec(comparison)
bare, _, has_value = run("")
# In Moodle, `input` prints its prompt and, with some templates, the line that it reads.
outputs = [run(prompt_format)[1] for prompt_format in ("{prompt}", "{prompt}{line}\\n")]
any(agrees(output, wanted) for output in outputs), bare, outputs[0], has_value, outputs[0] != outputs[1]
"""


@dataclass(frozen=True)
class Test:
    """A test of the question, with its template filled in."""

    code: str
    typed: str
    expected: str
    is_shown: bool
    mark: float


@dataclass(frozen=True)
class _Trial:
    agrees: bool
    # What the answer prints, as it is compared here and as it is in Moodle.
    printed: str
    printed_with_prompts: str
    # Whether the test ends with an expression that has a value. Moodle does not look at it.
    has_value: bool
    reads_input: bool
    # Why the answer did not run to its end, if it did not.
    failure: Text | None = None


def mark_of(typed: str) -> float:
    try:
        mark = float(typed.replace(",", "."))
    except ValueError:
        mark = math.nan
    if not 0 <= mark < math.inf:
        raise ExerciseError(say("The mark of a test must be a number, 0 or more, and not `%(mark)s`.", mark=typed[:20]))
    return mark


class _Question:
    def __init__(self, sandbox: Sandbox, material: Material, grader: str) -> None:
        self._sandbox, self._material, self._grader = sandbox, material, grader
        self._earlier_steps: list[Statement] = []
        self._names_of_the_answer = pycode.defined(material.texts["solution.py"])

    def _code(self, number: int, test: Test) -> tuple[str, str]:
        """Return the lines of earlier tests that set a test's variables, and its code. Moodle runs them in a row."""
        steps = statements.of(test.code, say("test %(number)s", number=number))
        borrowed = statements.read_by(steps) - statements.bound_by(steps) - self._names_of_the_answer
        builds_on_others = bool(borrowed & statements.bound_by(self._earlier_steps))
        preparation = docstrings.preparation(self._earlier_steps, steps) if builds_on_others else []
        self._earlier_steps += steps
        return "".join(f"{step.code}\n" for step in preparation), test.code.strip("\n").rstrip() if steps else ""

    def _try(self, test: Test, preparation: str, code: str, *, is_whole: bool) -> _Trial:
        texts = self._material.texts
        given = {
            "program": f"{texts.get('preamble.py', '')}\n{texts['solution.py']}",
            "preparation": preparation,
            "code": code,
            "typed": test.typed,
            "wanted": test.expected,
            "is_whole": is_whole,
            "comparison": COMPARISONS[self._grader],
        }
        call = Call(_TRIAL, values.encode(given, 4 * MEBIBYTE))
        program = self._material.program(self._sandbox, "", preparation, code)
        (outcome,) = runner.run(self._sandbox, program, Limits(), [call]).cases
        if outcome.end is not End.RETURNED:
            self._material.blame_missing_packages(self._sandbox)
            return _Trial(False, "", "", False, False, failure=cause(outcome))
        return _Trial(*values.decode(outcome.value))

    def case(self, number: int, test: Test) -> str:
        """Return the line of `cases.py` for a test: a call if that gives the expected text, or else a whole run."""
        preparation, own_code = self._code(number, test)
        code = preparation + own_code
        trial = self._try(test, preparation, own_code, is_whole=not code)
        if code and not trial.agrees and (whole_run := self._try(test, preparation, own_code, is_whole=True)).agrees:
            uses_the_answer = statements.read_by(statements.of(code)) & self._names_of_the_answer
            if uses_the_answer and self._grader == EQUALITY:
                # A whole run keeps its names to itself, so what the top level prints is a case of its own.
                return f"{self._line(test, '', whole_run)}\n{self._line(test, code, trial)}"
            trial, code = whole_run, f"run_program()\n{code}"
        if trial.failure:
            raise ExerciseError(say("The solution fails: %(cause)s", cause=trial.failure))
        if not trial.agrees:
            text = say(
                "For test %(number)s the export expects `%(want)s`, and the answer gives `%(got)s`.",
                number=number,
                want=test.expected.strip()[:200],
                got=trial.printed_with_prompts.strip()[:200],
            )
            raise ExerciseError(text)
        return self._line(test, code, trial)

    def _line(self, test: Test, code: str, trial: _Trial) -> str:
        if trial.reads_input and not trial.printed.endswith(trial.printed_with_prompts):
            self._material.warnings.append(say("Moodle compares the prompts of `input()`. Here they do not count."))
        code = code or "run_program()"
        judge = ""
        if self._grader != EQUALITY:
            judge = f", prints({literal(test.expected if self._grader == 'RegexGrader' else trial.printed)})"
        elif not trial.printed.strip():
            code += '\nprint("---")'  # Printed text counts only if the reference prints something.
        elif trial.has_value and code != "run_program()":
            code += "\npass"
        typed = f".stdin({test.typed!r})" if test.typed else ""
        return f"{'show' if test.is_shown else 'hide'}({literal(code)}{judge}){typed}"


def cases_file(
    sandbox: Sandbox, material: Material, tests: Sequence[Test], grader: str, *, is_all_or_nothing: bool
) -> str:
    """Return the text of `cases.py`, or raise ExerciseError if the answer does not give an expected output."""
    question = _Question(sandbox, material, grader)
    cases = [question.case(number, test) for number, test in enumerate(tests, start=1)]
    lines = []
    if grader != EQUALITY:
        judge = _JUDGE.format(message=say("The printed text is not the expected one."))
        lines += ["import re", "", COMPARISONS[grader], judge, ""]
    scored = [(test, case) for test, case in zip(tests, cases, strict=True) if test.mark]
    if is_all_or_nothing:
        lines += ['section("")'] if len(scored) < len(tests) else []
        lines += [case for _test, case in scored]
    for number, (test, case) in enumerate(zip(tests, cases, strict=True), start=1):
        if not (is_all_or_nothing and test.mark):
            lines += [f'section("Test {number}", points={test.mark:g})', case]
    return lifted_tests.cases_file(lines)


def without_call_to_main(solution: str) -> str:
    """Return a program without its `main()` at the top level."""
    lines = solution.split("\n")
    for node, _text in reversed(pycode.statements(solution)):
        if ast.unparse(node) == "main()":
            del lines[node.lineno - 1 : node.end_lineno]
    return "\n".join(lines)
