"""A statement with `>>>` examples, and a solution. They become ordinary cases."""

import ast
import contextlib
import copy
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from grader.authoring import pycode
from grader.authoring.importing import prose, transcript
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.authoring.importing.transcript import Example
from grader.exercise.model import ExerciseError
from grader.grading.compare import difference
from grader.grading.reference_faults import MAX_CASES
from grader.grading.teacher_code import cause
from grader.i18n import say
from grader.sandbox import runner, values
from grader.sandbox.protocol import Call, End, Limits, Outcome, Program, Rules, Sandbox

_STATEMENT = re.compile(r"(?i)[ée]nonc[ée]|sujet|statement|question|prompt|readme|instructions|index")
_SOLUTION = re.compile(r"(?i)correction|corrig[ée]|solution")
_HOLE = re.compile(r"\.\.\.|…|\?\?\?|(?i:[àa] compl[ée]ter)")


def _fences(text: str) -> list[str]:
    found = (textwrap.dedent(fence[4].replace("\u00a0", " ")) for fence in prose.FENCE.finditer(text + "\n"))
    return [each for each in found if not re.match(r"\s*>>>", each)]


def _agrees(example: Example, value: Outcome, written: Outcome) -> bool:
    if example.raises or written.end is not End.RETURNED:
        return example.raises and bool(value.error and value.stack and value.error.kind in example.want)
    got = values.decode(written.value)
    said, wanted = (
        re.sub(r"\s", "", each) for each in (written.printed + ("" if got == "None" else got), example.want)
    )
    is_cut = wanted.endswith("...") and len(wanted) > 3 and said.startswith(wanted[:-3])
    if is_cut or said in (wanted, wanted.translate(transcript.STRAIGHT_QUOTES)):
        return True
    with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return not difference(values.decode(value.value), ast.literal_eval(example.want))
    return False


def _show(code: str) -> str:
    if "\\" in code or '"""' in code or code.endswith('"') or ("\n" not in code and '"' in code):
        return f"show({code!r})"
    return 'show("""\n' + textwrap.indent(code, "    ") + '\n""")' if "\n" in code else f'show("{code}")'


def _disagreement(example: Example, written: Outcome) -> ExerciseError:
    got = written.printed + values.decode(written.value) if written.end is End.RETURNED else cause(written)
    text = say(
        "For `%(call)s` the statement has `%(want)s`, and the solution gives `%(got)s`.",
        call=example.code[:200],
        want=example.want[:200],
        got=(got.removesuffix("None") if written.printed else got).strip()[:200],
    )
    return ExerciseError(text)


def _case(sandbox: Sandbox, program: Program, example: Example, setups: list[list[str]]) -> tuple[str, bool]:
    """With the first of `setups` after which the solution always agrees with the statement; and if it prints."""
    for lines in setups:
        codes = ["\n".join([*lines, last]) for last in (example.code, f"repr(({example.code}))")]
        seeds = range(20 if "random" in program.source + program.preamble + codes[0] else 1)
        calls = [Call(code, seed=seed, whole_output=True) for seed in seeds for code in codes]
        facts = runner.run(sandbox, program, Limits(cpu=2), calls)
        if facts.top_level.end is not End.RETURNED:
            raise ExerciseError(say("The preamble or the reference fails: %(cause)s", cause=cause(facts.top_level)))
        pairs = zip(facts.cases[::2], facts.cases[1::2], strict=True)
        differing = [written for value, written in pairs if not _agrees(example, value, written)]
        if not differing:
            # The statement gives an object's text, and not its attributes.
            is_object = bool(re.search(r'\{"(object|opaque)":', facts.cases[0].value))
            return _show(codes[is_object]) + ".raises()" * example.raises, bool(facts.cases[0].printed)
    raise _disagreement(example, differing[0])


def _cases(sandbox: Sandbox, material: Material, context: list[Example], examples: list[Example]) -> str:
    variables = {name for each in context + examples for name in pycode.binds(each.node)}
    checked = [(index, each) for index, each in enumerate(examples) if each.want and isinstance(each.node, ast.Expr)]
    if not checked:
        raise ExerciseError(say("It has no tests."))
    data = {name: content.decode("latin-1") for name, content in material.binaries.items()}
    program = Program(material.texts["solution.py"], material.texts["preamble.py"], Rules(files=True), files=data)
    shows, printing = [], []
    for index, example in checked[:MAX_CASES]:
        earlier = [each for each in context + examples[:index] if each not in printing]
        setups = [transcript.setup(each, example, variables) for each in ([e for e in earlier if not e.want], earlier)]
        show, prints = _case(sandbox, program, example, setups)
        shows.append(show)
        printing += [example] * prints
    return "\n".join(["from grader.cases import show", "", *shows])


def _without_trials(solution: str) -> str:
    """Without the calls that end a correction, to try it out."""
    found, lines = pycode.statements(solution), solution.split("\n")
    while found[1:] and (isinstance(found[-1][0], ast.Assert) or found[-1][1].startswith("print(")):
        lines = lines[: found.pop()[0].lineno - 1]
    return "\n".join(lines)


def _reading(sandbox: Sandbox, material: Material, statement: str, solution: str) -> None:
    fences, own = _fences(statement), pycode.statements(solution)
    examples = list(transcript.examples(statement))
    given = [each for fence in fences for each in transcript.from_code(fence) if not _HOLE.search(each.code)]
    lone = [each for line in re.findall(r"(?m)^assert .*", statement) for each in transcript.from_code(line)]
    examples = examples or [e for e in given if not isinstance(e.node, pycode.DEFINITIONS) and not e.want] + lone
    asked = {name for each in examples for name in pycode.names(each.node)}
    defined = pycode.defined(solution)
    functions = {node.name for node, _ in own if isinstance(node, pycode.DEFINITIONS)}
    to_fill = [each for each in fences if functions & set(re.findall(r"(?m)^\s*(?:def|class) +(\w+)", each))]
    starter = "\n\n".join(to_fill)
    rest = functions & asked - set(re.findall(r"(?:def|class) +(\w+)", starter))
    starter = "\n\n".join(filter(None, [starter, pycode.signatures(solution, rest)]))
    # What the statement gives and the solution takes for granted.
    read = {name for node, _ in own if isinstance(node, pycode.DEFINITIONS) for name in pycode.names(node)}
    local = {n.arg for node, _ in own for n in ast.walk(node) if isinstance(n, ast.arg)}
    local |= {name for node, _ in own for inner in getattr(node, "body", ()) for name in pycode.binds(inner)}
    preamble = {
        name: each.code
        for each in given + examples
        if isinstance(each.node, pycode.DEFINITIONS) or not pycode.names(each.node) & functions
        for name in pycode.binds(each.node) - defined
        if name in (read - local) or (isinstance(each.node, pycode.DEFINITIONS) and name in asked | read)
    }
    homework = {found[1] for found in re.finditer(r"(?m)^(\w+) *=(.*)", starter) if _HOLE.search(found[2])}
    context = [
        each
        for each in [*(each for each in given if each not in examples), *transcript.from_code(solution)]
        if not isinstance(each.node, pycode.DEFINITIONS) and not each.want and not pycode.binds(each.node) & homework
    ]
    material.texts |= {"preamble.py": "\n\n\n".join(dict.fromkeys(preamble.values())), "starter.py": starter}
    material.texts["cases.py"] = _cases(sandbox, material, context, examples)


def _readings(sandbox: Sandbox, collection: Collection, page: Path, answer: Path) -> Iterator[Material]:
    base, statement, correction = Material(), collection.text(page), collection.text(answer)
    prose.add(base, "prompt.md", collection, page, prose.take_heading(base, statement))
    solutions = [correction]
    if answer.suffix == ".md":
        fences = [each for each in _fences(correction) if pycode.defined(each) or "def " in each]
        solutions = [*fences[:1], "\n\n".join(fences), *fences[1:]] if fences else []
        if prose.blanked(correction + "\n").strip() or fences[1:]:
            prose.add(base, "remarks.md", collection, answer, correction)
    failures = [] if solutions else [ExerciseError(say("It has no solution."))]
    for solution in dict.fromkeys(map(_without_trials, solutions)):
        material = copy.deepcopy(base)
        material.texts["solution.py"] = solution
        material.take_neighbours(collection, answer.parent, answer.stem)
        try:
            _reading(sandbox, material, statement, solution)
        except ExerciseError as error:
            failures.append(error)
            continue
        asked = sorted(pycode.defined(solution) & set(re.findall(r"(\w+)\(", material.texts["cases.py"])))
        material.title = material.title or ", ".join(asked[:3])
        yield material
    if failures:
        raise failures[0]


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    paths = collection.folders[folder]
    answers = [each for each in paths if each.suffix in (".py", ".md") and _SOLUTION.search(each.stem)]
    answers.sort(key=lambda each: each.suffix != ".py")
    pages = [each for each in paths if each.suffix in (".md", ".txt", ".rst") and each not in answers]
    with_examples = [each for each in pages if ">>>" in collection.glance(each)]
    pages = with_examples or [each for each in pages if _STATEMENT.fullmatch(each.stem) and answers][:1]
    for page in pages:
        label = _STATEMENT.sub("", page.stem).strip("_- ")
        same = [each for each in answers if _SOLUTION.sub("", each.stem).strip("_- ") == label]
        scripts = [each for each in paths if each.suffix == ".py"]
        alone = (answers or scripts * (len(scripts) == 1 and not label)) if len(pages) == 1 else []
        if answer := collection.first(*same, page.with_suffix(".py"), *alone):
            yield Found(page if pages[1:] else folder, partial(_readings, sandbox, collection, page, answer), (answer,))
