"""The Python questions of a Moodle export, written for the CodeRunner plugin."""

import contextlib
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from grader.authoring.importing import moodle_cases, moodle_export
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.authoring.importing.moodle_conversion import Conversion
from grader.authoring.importing.moodle_export import Question
from grader.exercise.model import ExerciseError
from grader.i18n import say
from grader.sandbox.protocol import Sandbox

# A category is a folder of the question bank, and a description is a text between two questions.
_NO_QUESTIONS = ("category", "description")


def _prototypes(collection: Collection, paths: list[Path]) -> dict[str, Question]:
    """Return the types of question that these exports define, by name."""
    prototypes: dict[str, Question] = {}
    for path in paths:
        with contextlib.suppress(ExerciseError):
            questions = moodle_export.questions(collection, path)
            prototypes |= {
                question["coderunnertype"].strip(): question for question in questions if question.is_prototype
            }
    return prototypes


def _readings(
    sandbox: Sandbox, collection: Collection, path: Path, question: Question, prototypes: Mapping[str, Question]
) -> Iterator[Material]:
    conversion = Conversion(collection, path, question, prototypes.get(question["coderunnertype"].strip()))
    conversion.require_python()
    conversion.read_parameters()
    template = conversion.template()
    conversion.take_rules()
    material = conversion.material
    try:
        conversion.take_code(template)
        tests = conversion.tests(template)
        cases = moodle_cases.cases_file(
            sandbox, material, tests, conversion.grader, is_all_or_nothing=conversion.is_all_or_nothing
        )
    except ExerciseError as error:
        if not conversion.template_problem:
            raise
        text = say("%(template)s Without it: %(cause)s", template=conversion.template_problem, cause=error.text)
        raise ExerciseError(text) from error
    material.texts["cases.py"] = cases
    if conversion.strips_main and "run_program()" not in cases:
        material.texts["solution.py"] = moodle_cases.without_call_to_main(material.texts["solution.py"])
    conversion.take_statement()
    yield material


def _refuse(error: ExerciseError) -> Iterator[Material]:
    raise error


def _is_export(collection: Collection, path: Path) -> bool:
    return path.suffix.lower() == ".xml" and "<quiz" in collection.glance(path).replace("\0", "")[:2000]


def find(sandbox: Sandbox, collection: Collection, folder: Path) -> Iterator[Found]:
    """Yield each question of each export, so that those which cannot be imported are accounted for too."""
    exports = [path for path in collection.folders[folder] if _is_export(collection, path)]
    prototypes = _prototypes(collection, exports)
    for path in exports:
        try:
            questions = moodle_export.questions(collection, path)
        except ExerciseError as error:
            yield Found(path, partial(_refuse, error), (path,))
            continue
        for number, question in enumerate(questions, start=1):
            if question.kind not in _NO_QUESTIONS and not question.is_prototype:
                readings = partial(_readings, sandbox, collection, path, question, prototypes)
                yield Found(path, readings, (path,), part=question.name or str(number))
