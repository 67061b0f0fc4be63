"""Warnings that come from reading an exercise's files, with nothing run: what is ignored, lost or left over."""

import ast
import bisect
import builtins
import collections
import difflib
import itertools
import keyword
import math
import operator
import random
import re
import sys
from collections.abc import Iterable, Iterator

from grader.authoring import lost_signs, pycode, scaffold, template_leftovers, translations
from grader.exercise import front_matter, hints, markup
from grader.exercise.model import Exercise, without_code_blocks
from grader.exercise.problems import Place, Problem
from grader.grading import paper_source
from grader.i18n import LANGUAGES, say

_OPTIONS_WITH_NO_ARGUMENT = ("any_order", "raises", "strict")
_NAMES_AN_ENCODING = re.compile(r"1252|latin|8859|encod", re.IGNORECASE)
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv")
_USUAL_BANS = {*keyword.kwlist, *(name for owner in (builtins, list, str, dict, set) for name in dir(owner))}
_OTHER_BANS = {
    *sys.stdlib_module_names,
    *(name for module in (bisect, collections, itertools, math, operator, random) for name in dir(module)),
}


def warnings(exercise: Exercise, forerunners: Iterable[Exercise] = ()) -> Iterator[Problem]:
    """Yield them all. `forerunners` are the exercises from which this one may derive, oldest first."""
    yield from exercise.front_matter.repeated_keys()
    yield from _ignored_folders(exercise)
    for file in sorted({exercise.file_for("prompt", language) for language in LANGUAGES}):
        text = without_code_blocks(exercise.read(file))
        yield from front_matter.ignored_settings(file, text, exercise.read("prompt.md"))
    if not exercise.is_sql:
        yield from _misspelt_bans(exercise)
    yield from lost_signs.warnings(exercise)
    yield from _faults_in_hints(exercise)
    yield from translations.warnings(exercise, forerunners)
    yield from template_leftovers.warnings(exercise)
    yield from _starter_of_another_exercise(exercise)
    yield from _options_not_called(exercise)
    yield from _data_from_windows(exercise)
    yield from _too_large_to_be_given(exercise)


def _ignored_folders(exercise: Exercise) -> Iterator[Problem]:
    for folder, fault in exercise.folders.ignored.items():
        yield fault.place.problem(
            say("%(fault)s As it stands, `%(folder)s` is not used.", fault=fault.what, folder=folder)
        )


def _faults_in_hints(exercise: Exercise) -> Iterator[Problem]:
    hints_by_file = {exercise.file_for("hints", language): hints.texts(exercise, language) for language in LANGUAGES}
    for file, texts in hints_by_file.items():
        for text in texts:
            try:
                markup.render(text, exercise.files)
            except markup.MarkupError as error:
                yield exercise.place_of(error.snippet, file).problem(error.text)
    if len({len(texts) for texts in hints_by_file.values()}) > 1:
        advice = say("The hints are not as many in French and in English. A line of `---` stands between two hints.")
        yield Place("hints.en.md").problem(advice)


def _misspelt_bans(exercise: Exercise) -> Iterator[Problem]:
    """Warn of a ban on a name that exists nowhere, and is nearly a usual one. It would forbid nothing."""
    own_code = "\n".join([exercise.preamble, *exercise.helpers.values()])
    known_names = _USUAL_BANS | _OTHER_BANS | set(re.findall(r"\w+", own_code))
    for index, ban in enumerate(exercise.settings.bans):
        name = ban.removeprefix(".")
        meant = difflib.get_close_matches(name.lower(), sorted(_USUAL_BANS), n=1, cutoff=0.8)
        if meant and name not in known_names:
            advice = say(
                "`%(name)s` is unknown, so this ban may forbid nothing. Did you mean `%(meant)s`?",
                name=name,
                meant=meant[0],
            )
            yield exercise.front_matter.place("bans", index).problem(advice)


def _starter_of_another_exercise(exercise: Exercise) -> Iterator[Problem]:
    """Warn of a function that the starter asks for, and that the solution lacks or calls with other parameters."""
    for file, text in exercise.starter_paper.files.items():
        yield from _functions_of_another_exercise(exercise, file, text)


def _functions_of_another_exercise(exercise: Exercise, file: str, starter: str) -> Iterator[Problem]:
    solution = exercise.solution_paper.files.get(file, starter)
    in_solution = {function.name: function for function in _functions(solution)}
    for function in _functions(starter):
        place = Place(exercise.path_in_starter(file), function.lineno)
        if function.name in in_solution:
            if not _can_take_same_calls(function, in_solution[function.name]):
                advice = say(
                    "The starter has `%(starter)s`, and the solution `%(solution)s`. Give them the same parameters.",
                    starter=_signature(function),
                    solution=_signature(in_solution[function.name]),
                )
                yield place.problem(advice)
        elif not _is_mentioned_elsewhere(exercise, function.name):
            advice = say(
                "The starter defines `%(name)s`, which neither the solution nor the cases know. "
                "It may be left from the template or from another exercise: rewrite %(file)s, or remove it.",
                name=function.name,
                file=place.file,
            )
            yield place.problem(advice)


def _functions(source: str) -> list[ast.FunctionDef]:
    return [node for node, _text in pycode.statements(source) if isinstance(node, ast.FunctionDef)]


def _signature(function: ast.FunctionDef) -> str:
    return f"{function.name}({', '.join(parameter.arg for parameter in function.args.args)})"


def _can_take_same_calls(first: ast.FunctionDef, second: ast.FunctionDef) -> bool:
    """Say whether some number of arguments suits both functions."""
    if first.args.vararg or second.args.vararg:
        return True
    most = [len(function.args.posonlyargs + function.args.args) for function in (first, second)]
    least = [most[0] - len(first.args.defaults), most[1] - len(second.args.defaults)]
    return max(least) <= min(most)


def _is_mentioned_elsewhere(exercise: Exercise, name: str) -> bool:
    """Say whether a function of the starter is called or defined in any code, or is asked for by the prompt."""
    call = re.compile(rf"\b{name}\s*\(|`{name}`")
    prompt = exercise.prompt("fr")
    for language in LANGUAGES:
        prompt = prompt.replace(scaffold.question()[language], "")
    starter, solution = paper_source.joined(exercise.starter), paper_source.joined(exercise.solution)
    texts = [prompt, solution, exercise.preamble, exercise.read("cases.py"), *exercise.helpers.values()]
    used_in_starter = {used for node, _text in pycode.statements(starter) for used in pycode.names(node)}
    return name in used_in_starter or any(call.search(text) for text in texts)


def _options_not_called(exercise: Exercise) -> Iterator[Problem]:
    tree = pycode.parsed(exercise.read("cases.py"))
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Expr(ast.Attribute(attr=option)) if option in _OPTIONS_WITH_NO_ARGUMENT:
                advice = say("`.%(option)s` does nothing without its brackets: write `.%(option)s()`.", option=option)
                yield Place("cases.py", node.end_lineno).problem(advice)


def _too_large_to_be_given(exercise: Exercise) -> Iterator[Problem]:
    for name in exercise.pictures_and_databases:
        if name not in exercise.data:
            advice = say("No program can open this file: an exercise's images and databases may take 2 MB in all.")
            yield Place(name).problem(advice)


def _data_from_windows(exercise: Exercise) -> Iterator[Problem]:
    """Warn of a data file that a student cannot open as UTF-8, unless the prompt tells of encodings."""
    if _NAMES_AN_ENCODING.search(exercise.read("prompt.md")):
        return
    for name, content in exercise.data.items():
        try:
            content.decode()
        except UnicodeDecodeError as error:
            if name.lower().endswith(_TEXT_SUFFIXES):
                advice = say(
                    "`%(name)s` is not UTF-8. A plain `open()` reads it as Windows-1252, but a student who asks for "
                    '`encoding="utf-8"` will fail. Save it as UTF-8, or name its encoding in the prompt.',
                    name=name,
                )
                yield Place(name, content.count(b"\n", 0, error.start) + 1).problem(advice)
