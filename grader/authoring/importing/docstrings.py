"""Takes the `>>>` examples out of a solution's docstrings, and makes ordinary cases of them."""

import ast
import contextlib
import doctest
import inspect
import re
from collections.abc import Iterator, Sequence

from grader.authoring import pycode
from grader.authoring.importing import statements
from grader.authoring.importing.lifted_tests import literal
from grader.authoring.importing.material import Material
from grader.authoring.importing.statements import Statement
from grader.exercise.model import ExerciseError
from grader.grading.teacher_code import cause
from grader.i18n import say
from grader.sandbox import runner, values
from grader.sandbox.protocol import MEBIBYTE, Call, End, Limits, Sandbox

_OPTION_IN_SOURCE = re.compile(r"doctest\.(ELLIPSIS|IGNORE_EXCEPTION_DETAIL)\b")
_DIRECTIVE = re.compile(r" *# *doctest:.*")
# This runs confined, after the solution. It gives each example that fails under the real doctest, with what came out.
_FAILURES = """
import doctest
failures = []
class Runner(doctest.DocTestRunner):
    def report_failure(self, out, test, example, got):
        failures.append((example.source, example.want, got))
    def report_unexpected_exception(self, out, test, example, error):
        failures.append((example.source, example.want, repr(error[1])))
scope = {"__name__": "solution"}
exec(program, scope)
for docstring in docstrings:
    Runner(optionflags=flags).run(doctest.DocTestParser().get_doctest(docstring, scope, "examples", None, 0), out=len)
failures
"""


def lone_text(node: ast.stmt) -> ast.Constant | None:
    """Return the string that is all of a statement, if it is one. Teachers write them as long comments."""
    match node:
        case ast.Expr(ast.Constant(str()) as text):
            return text
    return None


def _nodes(tree: ast.AST) -> Iterator[ast.Constant]:
    """Yield the docstrings in a tree, and the texts that stand alone at its top level."""
    match tree:
        case ast.Module(body):
            yield from filter(None, map(lone_text, body))
        case ast.FunctionDef(body=[ast.Expr(ast.Constant(str()) as docstring), *_]):
            yield docstring
        case ast.ClassDef(body=[ast.Expr(ast.Constant(str()) as docstring), *_]):
            yield docstring
    for child in ast.iter_child_nodes(tree):
        yield from _nodes(child)


def with_examples(tree: ast.AST) -> list[str]:
    """Return the docstrings that hold examples."""
    return [text for node in _nodes(tree) if re.search(r"(?m)^\s*>>>", text := inspect.cleandoc(str(node.value)))]


def _parts(docstring: str) -> list[str | doctest.Example]:
    try:
        return doctest.DocTestParser().parse(docstring)
    except ValueError as error:
        line = docstring[docstring.find(">>>") :].split("\n")[0]
        text = say(
            "doctest cannot read the examples that start at `%(line)s`. Each `>>>` needs a space after it, "
            "and its result must be lined up with it.",
            line=line[:100],
        )
        raise ExerciseError(text) from error


def words_of(docstring: str) -> str:
    """Return a docstring without its examples, nor the heading that only announced them."""
    words = "".join(part for part in _parts(docstring) if isinstance(part, str)).strip()
    words = re.sub(r"(?im)^\W*(?:par |for )?(?:ex[ae]mples?|(?:doc)?tests?)\W*\Z", "", words)
    return re.sub(r"\n{3,}", "\n\n", words).strip()


def without_examples(source: str) -> str:
    """Return `source`, whose docstrings have lost their examples."""
    lines = [line.encode() for line in source.split("\n")]  # A tree counts columns in bytes.
    for node in sorted(_nodes(statements.parse(source, "solution.py")), key=lambda node: -node.lineno):
        docstring = inspect.cleandoc(str(node.value))
        if not re.search(r"(?m)^\s*>>>", docstring):
            continue
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        margin = (
            " " * node.col_offset
            if lines[first][: node.col_offset].strip()
            else lines[first][: node.col_offset].decode()
        )
        words = words_of(docstring).replace("\\", "\\\\").replace('"""', "'''")
        if "\n" in words or words.endswith('"'):
            words = re.sub(r"\n(?=.)", "\n" + margin, words) + "\n" + margin
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        if words or after.strip() or before.strip() or _is_whole_body(lines, last, margin):
            lines[first : last + 1] = [before + f'"""{words}"""'.encode() + after]
        else:
            del lines[first : last + 1]
    return b"\n".join(lines).decode()


def _is_whole_body(lines: list[bytes], last: int, margin: str) -> bool:
    """Say whether no code follows, in its block, the docstring that ends on line `last`."""
    following = (line for line in lines[last + 1 :] if line.strip() and not line.strip().startswith(b"#"))
    return not next(following, b"").startswith(margin.encode())


def _examples(docstring: str) -> list[doctest.Example]:
    examples = [part for part in _parts(docstring) if isinstance(part, doctest.Example)]
    return [example for example in examples if not example.options.get(doctest.SKIP)]


def names_read(docstrings: Sequence[str]) -> set[str]:
    """Return the names that the examples take from the solution."""
    names: set[str] = set()
    for docstring in docstrings:
        steps = [step for example in _examples(docstring) for step in statements.of(example.source, ">>>")]
        names |= statements.read_by(steps) - statements.bound_by(steps)
    return names


def require_agreement(sandbox: Sandbox, material: Material, docstrings: Sequence[str], source: str) -> None:
    """Refuse a solution that fails its examples under doctest, with the options that `source` gives it."""
    flags = doctest.NORMALIZE_WHITESPACE
    for option in _OPTION_IN_SOURCE.findall(source):
        flags |= doctest.OPTIONFLAGS_BY_NAME[option]
    imports = [
        statement.code for statement in statements.of(source) if statement.is_import and "test" not in statement.code
    ]
    program = "\n".join([*imports, material.texts.get("preamble.py", ""), material.texts["solution.py"]])
    given = values.encode({"program": program, "docstrings": list(docstrings), "flags": flags}, 4 * MEBIBYTE)
    empty_program = material.program(sandbox, "", program, *(text.replace(">>>", "") for text in docstrings))
    (outcome,) = runner.run(sandbox, empty_program, Limits(), [Call(_FAILURES, given)]).cases
    if outcome.end is not End.RETURNED:
        material.blame_missing_packages(sandbox)
        raise ExerciseError(say("The solution fails: %(cause)s", cause=cause(outcome)))
    for call, want, got in values.decode(outcome.value):
        text = say(
            "For `%(call)s` the docstring has `%(want)s`, and the solution gives `%(got)s`.",
            call=call.strip()[:200],
            want=want.strip()[-200:] or "None",
            got=got.strip()[-200:] or "None",
        )
        raise ExerciseError(text)


def preparation(earlier: Sequence[Statement], last: Sequence[Statement]) -> list[Statement]:
    """Return the earlier steps that give the variables of `last` their state."""
    variables = statements.bound_by(step for step in earlier if not step.is_import)
    needed = statements.read_by(last)
    kept: list[Statement] = []
    for step in reversed(earlier):
        calls = [node for node in ast.walk(step.node) if isinstance(node, ast.Call)]
        may_call = any(ast.unparse(call.func) != "print" for call in calls)
        may_alter = may_call and bool(step.reads & needed & variables)
        is_bare_call = isinstance(step.node, ast.Expr) and may_call and not step.reads & (variables | {"print"})
        if step.changes & needed or "*" in step.binds or may_alter or is_bare_call:
            kept.append(step)
            if isinstance(step.node, ast.Assign):
                needed -= step.binds
            needed |= step.reads
    return [_without_print(step) for step in reversed(kept)]


def _without_print(step: Statement) -> Statement:
    """Return `p.pop()` for `print(p.pop())`. What it shows belongs to another case."""
    match step.node:
        case ast.Expr(ast.Call(ast.Name("print"), [ast.Call() as call], [])):
            return Statement(ast.Expr(call), ast.unparse(call))
    return step


def case_code(earlier: Sequence[Statement], last: Sequence[Statement]) -> str:
    """Return the code of a case: `last`, after its preparation."""
    return "\n".join(_DIRECTIVE.sub("", step.code).rstrip() for step in [*preparation(earlier, last), *last])


def _is_literal(text: str) -> bool:
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        ast.literal_eval(text)
        return True
    return False


def cases(sandbox: Sandbox, material: Material, docstrings: Sequence[str], imports: Sequence[Statement]) -> list[str]:
    """Return a line of `cases.py` for each example that has a result."""
    lines = []
    for docstring in docstrings:
        earlier = list(imports)
        for example in _examples(docstring):
            steps = statements.of(example.source, ">>>")
            if example.exc_msg:
                lines.append(f"show({literal(case_code(earlier, steps))}).raises()")
                continue
            if " at 0x" in example.want:
                material.warnings.append(say("Left out of the tests: `%(what)s`.", what=example.source.strip()[:100]))
            elif example.want:
                code = case_code(earlier, steps)
                if not _is_literal(example.want) and _gives_an_object(sandbox, material, code):
                    # The docstring has the object's text, and says nothing of its attributes.
                    code = case_code(earlier, [*steps[:-1], *statements.of(f"repr({ast.unparse(steps[-1].node)})")])
                lines.append(f"show({literal(code)})")
            # An example with a result and no variable, such as `f(3)`, prepares nothing.
            if not example.want or statements.read_by(steps) & statements.bound_by(earlier[len(imports) :]):
                earlier += steps
    return lines


def _gives_an_object(sandbox: Sandbox, material: Material, code: str) -> bool:
    program = material.program(sandbox, material.texts["solution.py"], code)
    (outcome,) = runner.run(sandbox, program, Limits(cpu=2), [Call(code)]).cases
    return bool(re.search(r'\{"(object|opaque)":', outcome.value))


def of_definition(node: ast.stmt) -> str:
    """Return, as Markdown, what the docstrings of a function, or of a class and its methods, say."""
    paragraphs = []
    members = node.body if isinstance(node, ast.ClassDef) else []
    for definition in (node, *members):
        if isinstance(definition, pycode.DEFINITIONS) and (words := words_of(ast.get_docstring(definition) or "")):
            owner = f"{node.name}." if isinstance(node, ast.ClassDef) and definition is not node else ""
            parameters = "" if isinstance(definition, ast.ClassDef) else f"({ast.unparse(definition.args)})"
            paragraphs.append(f"**`{owner}{definition.name}{parameters}`**\n\n{words}")
    return "\n\n".join(paragraphs)
