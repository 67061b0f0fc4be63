"""`grader grade`: many files, on every core, answered in the order given."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from grader.cli import terminal
from grader.exercise import folders
from grader.exercise.model import Exercise
from grader.grading import json_fields, source
from grader.grading.engine import Engine, refusal
from grader.grading.report import Explanation, Report, Verdict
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
            print(
                json.dumps({"file": file} | json_fields.of_report(report, language))
                if as_json
                else terminal.report(name, report, language)
            )
    return 0 if all_passed else 1
