"""`grader grade`: grades many files or folders on every core, and prints their reports in the order given."""

import contextlib
import json
from concurrent.futures import ThreadPoolExecutor

import click
from rich.console import Console
from rich.progress import Progress

from grader.cli import handed_in, terminal
from grader.exercise import folders
from grader.exercise.model import Exercise
from grader.grading import json_fields
from grader.grading.engine import Engine
from grader.grading.feedback import refusal
from grader.grading.report import Report, Verdict
from grader.sandbox import start


def _grade_file(engine: Engine, exercise: Exercise, file: str, variant: int) -> Report:
    """Return the report on a file or a folder. One that is too long or unreadable is refused without being run."""
    try:
        paper = handed_in.read(exercise, file)
    except handed_in.RefusedError as refused:
        return refusal(engine.key(exercise, variant), refused.verdict, refused.explanation)
    return engine.grade(exercise, paper, variant)


def _progress_bar(file_count: int) -> Progress:
    """Return a bar on standard error, which shows only on a terminal and for several files."""
    console = Console(stderr=True)
    return Progress(
        console=console,
        transient=True,
        disable=file_count == 1 or not console.is_terminal,
        # Reports go to standard output as they come. If that is the terminal too, Rich keeps them above the bar.
        redirect_stdout=Console().is_terminal,
    )


def grade_files(
    exercise: str, files: tuple[str, ...], as_json: bool, seed: int, reveal: bool, language: str, sandbox: str
) -> int:
    """Print each file's report as a student would see it, and return the exit status: 1 unless all pass."""
    loaded_exercise = folders.load(folders.locate(exercise))
    worker_count = min(start.cores(), len(files))
    exit_status = 0
    with contextlib.ExitStack() as stack:
        engine = Engine(stack.enter_context(contextlib.closing(start.start(sandbox, worker_count))))
        pool = ThreadPoolExecutor(worker_count)
        stack.callback(pool.shutdown, cancel_futures=True)  # After an error or Ctrl+C, no other file is begun.
        full_reports = pool.map(lambda file: _grade_file(engine, loaded_exercise, file, seed), files)
        progress_bar = stack.enter_context(_progress_bar(len(files)))
        tracked_reports = progress_bar.track(full_reports, len(files), description=loaded_exercise.slug)
        for file, full_report in zip(files, tracked_reports, strict=True):
            report = full_report.for_student(reveal=reveal, right_answers=reveal)
            if as_json:
                print(json.dumps({"file": file} | json_fields.of_report(report, language)))
            else:
                print(terminal.report(click.format_filename(file), report, language))
            if report.verdict is not Verdict.PASSED:
                exit_status = 1
    return exit_status
