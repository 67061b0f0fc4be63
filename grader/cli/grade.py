"""`grader grade`: many files, on every core, answered in the order given."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from grader.cli import terminal
from grader.exercise import folders
from grader.exercise.model import Exercise
from grader.grading import source
from grader.grading.engine import Engine, refusal
from grader.grading.report import CaseResult, Detail, Explanation, Report, Verdict
from grader.i18n import GraderError, say
from grader.sandbox import start


def _grade_file(engine: Engine, exercise: Exercise, file: str, variant: int) -> Report:
    most = 4 * source.MAX_SOURCE + 3  # UTF-8 takes up to four bytes a character, after a byte-order mark.
    try:
        with Path(file).open("rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        raise GraderError(say("Cannot read %(path)s: %(cause)s", path=file, cause=error)) from error
    if len(data) > most:
        return refusal(engine.key(exercise, variant), Verdict.FORBIDDEN, source.too_long())
    try:
        code = source.decode(data)
    except GraderError as error:
        return refusal(engine.key(exercise, variant), Verdict.SYNTAX, Explanation("not_text", error.text))
    return engine.grade(exercise, code, variant)


def _case_fields(report: Report, case: CaseResult, language: str) -> dict[str, Any]:
    detail = case.detail or Detail()
    fields = {
        "call": case.call,
        "expected": detail.expected,
        "got": detail.got,
        "printed": detail.printed,
        "error": detail.python,
        "message": detail.explanation and detail.explanation.text[language],
        "line": detail.explanation and detail.explanation.line,
    }
    section = report.sections[case.section].title[language]
    return {"section": section, "shown": case.shown, "verdict": case.verdict} | {k: v for k, v in fields.items() if v}


def _fields(file: str, report: Report, language: str) -> dict[str, Any]:
    return {
        "file": file,
        "verdict": report.verdict,
        "score": report.score,
        "line": report.line,
        "message": " ".join(text[language] for text in (report.message, report.advice) if text),
        "error": (report.detail and report.detail.python) or None,
        "notes": [{"line": note.line, "message": note.text[language]} for note in report.notes],
        "cases": [_case_fields(report, case, language) for case in report.cases],
    }


def grade_files(
    exercise: str, files: tuple[str, ...], as_json: bool, seed: int, reveal: bool, language: str, sandbox: str
) -> int:
    loaded = folders.load(folders.locate(exercise))
    workers = min(start.cores(), len(files))
    console = Console(stderr=True)
    all_passed = True
    with contextlib.ExitStack() as stack:
        engine = Engine(stack.enter_context(contextlib.closing(start.start(sandbox, workers))))
        pool = ThreadPoolExecutor(workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        reports = pool.map(lambda file: _grade_file(engine, loaded, file, seed), files)
        # Results go to standard output as they come; on a terminal, Rich keeps them above the bar.
        bar = Progress(
            console=console,
            transient=True,
            disable=len(files) == 1 or not console.is_terminal,
            redirect_stdout=Console().is_terminal,
        )
        tracked = stack.enter_context(bar).track(reports, len(files), description=loaded.slug)
        for file, whole in zip(files, tracked, strict=True):
            report = whole.for_student(reveal=reveal)
            all_passed &= report.verdict is Verdict.PASSED
            name = click.format_filename(file)
            print(json.dumps(_fields(file, report, language)) if as_json else terminal.report(name, report, language))
    return 0 if all_passed else 1
