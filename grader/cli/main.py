"""The list of commands, with their arguments and help.

Each command imports its module only when it is run, so that `grader grade` does not wait for the web server to load.
"""

import gc
import io
import sys
from pathlib import Path
from typing import Any

import click

from grader.authoring.scaffold import Kind
from grader.cli.options import (
    backups_option,
    broker_option,
    data_option,
    database_option,
    demo_option,
    exercises_option,
    json_option,
    language_option,
    sandbox_option,
    trusted_proxy_option,
    url_option,
)
from grader.i18n import GraderError, terminal_language
from grader.i18n import in_terminal_language as _

EXIT_COULD_NOT_RUN = 2


class _Commands(click.Group):
    """A group whose commands end with a message, and no traceback, when they raise a `GraderError`."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraderError as error:
            language = ctx.meta.get("language", terminal_language())
            click.echo(error.text[language], err=True)
            sys.exit(EXIT_COULD_NOT_RUN)


@click.group(cls=_Commands, help=_("An automated grader for Python exercises."))
@click.version_option(package_name="grader")
def main() -> None:
    # By default, Python would look for cycles at each module or exercise that is read, and several times a request.
    gc.set_threshold(10_000)
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows a pipe has a code page, which lacks ✓.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


@main.command(
    help=_("Grade FILES against EXERCISE, a bundled exercise's name or a folder. Each may be a student's folder.")
)
@click.argument("exercise")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True))
@json_option
@click.option("--seed", type=int, default=0, help=_("The variant of the cases."))
@click.option("--reveal", is_flag=True, help=_("Also show the right answers, and a hidden case that fails."))
@language_option
@sandbox_option
def grade(**options: Any) -> None:
    from grader.cli.grade import grade_files

    sys.exit(grade_files(**options))


@main.command(help=_("Check the exercises under PATHS; by default, the bundled ones."))
@click.argument("paths", nargs=-1)
@json_option
@click.option("--mutants", is_flag=True, help=_("Also show the faulty references that still earn full marks."))
@language_option
@sandbox_option
def check(**options: Any) -> None:
    from grader.cli.check import check_paths

    sys.exit(check_paths(**options))


@main.command(help=_("Make the folder SLUG, with a small exercise to rewrite."))
@click.argument("slug", type=click.Path(path_type=Path))
@click.option(
    "--kind",
    type=click.Choice(Kind, case_sensitive=False),
    default=Kind.FUNCTION,
    help=_("What students write; by default, a function."),
)
@language_option
def new(**options: Any) -> None:
    from grader.cli.new import create_exercise

    create_exercise(**options)


@main.command(
    "import", help=_("Convert the exercises in SOURCE, a folder, a zip or one file, into folders under DEST.")
)
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.argument("dest", type=click.Path(file_okay=False, path_type=Path))
@json_option
@language_option
@sandbox_option
def import_(**options: Any) -> None:
    from grader.cli.importing import import_collection

    sys.exit(import_collection(**options))


@main.command(
    help=_("List hidden cases on generated inputs for the exercise in FOLDER, and add those that you choose.")
)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--add", default="", help=_("The numbers of the cases to write to cases.py, such as 1,4-9."))
@language_option
@sandbox_option
def generate(**options: Any) -> None:
    from grader.cli.generate import generate_cases

    generate_cases(**options)


@main.command(help=_("Show what the sandbox proves on this machine."))
@language_option
@sandbox_option
def doctor(**options: Any) -> None:
    from grader.cli.doctor import examine_sandbox

    examine_sandbox(**options)


@main.command(help=_("Start the web service."))
@data_option
@database_option
@exercises_option
@click.option("--host", default="127.0.0.1", envvar="GRADER_HOST", help=_("0.0.0.0 opens it to the classroom."))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, envvar="GRADER_PORT", help=_("8000 by default."))
@url_option
@trusted_proxy_option
@backups_option
@broker_option
@click.option(
    "--queue-limit",
    type=click.IntRange(1),
    default=2000,
    envvar="GRADER_QUEUE_LIMIT",
    help=_("How many submissions may wait; 2000 by default."),
)
@demo_option
@language_option
@sandbox_option
def serve(**options: Any) -> None:
    from grader.cli.serve import run_server

    run_server(**options)


@main.command(help=_("Start the site for the classroom, open the browser, and show the address as a QR code."))
@data_option
@exercises_option
@click.option("--host", default="0.0.0.0", envvar="GRADER_HOST", help=_("127.0.0.1 keeps it to this computer."))
@click.option(
    "--port", type=click.IntRange(0, 65535), envvar="GRADER_PORT", help=_("By default, the first free one from 8000.")
)
@url_option
@backups_option
@demo_option
@click.option("--no-browser", is_flag=True, help=_("Do not open the browser."))
@language_option
@sandbox_option
def start(**options: Any) -> None:
    from grader.cli.start import start_site

    start_site(**options)


@main.command(help=_("Show the students that a class list holds. Nothing is stored."))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
@language_option
def roster(**options: Any) -> None:
    from grader.cli.roster import preview

    preview(**options)


@main.command(help=_("Print a link that gives the teacher USERNAME a new password."))
@click.argument("username", default="")
@data_option
@database_option
@url_option
@language_option
def recover(**options: Any) -> None:
    from grader.cli import admin

    admin.recover(**options)


@main.command(help=_("Erase what is past its retention. The server does it every hour."))
@data_option
@database_option
@language_option
def purge(**options: Any) -> None:
    from grader.cli import admin

    admin.purge(**options)


@main.command(help=_("Grade for a server that has --broker."))
@database_option
@broker_option
@click.option("--alive", type=click.Path(dir_okay=False, path_type=Path), help=_("A file to touch while all is well."))
@language_option
@sandbox_option
def worker(**options: Any) -> None:
    from grader.cli.serve import run_worker

    run_worker(**options)


@main.command(help=_("Bring the database up to this version. Starting the server does it too."))
@data_option
@database_option
@language_option
def migrate(**options: Any) -> None:
    from grader.cli import admin

    admin.migrate(**options)


@main.command(help=_("Copy all that is stored into FILE. The server may be running."))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
@database_option
@language_option
def backup(**options: Any) -> None:
    from grader.cli import admin

    admin.backup(**options)


@main.command(help=_("Fill an empty installation from the backup FILE."))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--replace", is_flag=True, help=_("Set aside the data that is there. The server must be stopped."))
@data_option
@database_option
@language_option
def restore(**options: Any) -> None:
    from grader.cli import admin

    admin.restore(**options)


@main.command(help=_("Copy an SQLite installation into the empty PostgreSQL database at ADDRESS."))
@click.argument("address")
@data_option
@language_option
def move(**options: Any) -> None:
    from grader.cli import admin

    admin.move(**options)
