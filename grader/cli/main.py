"""Commands and their options."""

import io
import re
import sys
from pathlib import Path
from typing import Any

import click

from grader.i18n import LANGUAGES, GraderError, terminal_language, translate

COULD_NOT = 2


def _(message: str) -> str:
    return translate(message, terminal_language())


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraderError as error:
            click.echo(error.text[ctx.meta.get("language", terminal_language())], err=True)
            sys.exit(COULD_NOT)


def _remember_language(ctx: click.Context, _option: click.Parameter, language: str) -> str:
    ctx.meta["language"] = language
    return language


def _site_address(_ctx: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"https?://[^/\s]+/?", url):
        raise click.BadParameter(_("Write it as https://host or http://host:port, with no path."))
    return url.rstrip("/") if url else None


def _broker_address(_ctx: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if url and not re.fullmatch(r"rediss?://([^/@]*@)?[\w.-]+(:\d{1,5})?(/\d*)?(\?.*)?", url):
        raise click.BadParameter(_("Write it as redis://host:6379/0."))
    return url


_json = click.option("--json", "as_json", is_flag=True, help=_("Print one JSON object a line."))
_language = click.option(
    "--lang",
    "language",
    type=click.Choice(LANGUAGES),
    default=terminal_language,
    callback=_remember_language,
    help=_("The language of messages; by default, the terminal's."),
)
_sandbox = click.option(
    "--sandbox",
    type=click.Choice(["auto", "native", "wasi"]),
    default="auto",
    envvar="GRADER_SANDBOX",
    help=_("The sandbox to use."),
)
_data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    envvar="GRADER_DATA",
    help=_("The folder that holds all that is stored."),
)
_database = click.option(
    "--database", "database_url", envvar="GRADER_DATABASE", help=_("PostgreSQL's address, in place of SQLite.")
)
_broker = click.option(
    "--broker",
    "broker_url",
    envvar="GRADER_BROKER",
    callback=_broker_address,
    help=_("Redis's address, for workers that run apart."),
)
_url = click.option(
    "--url",
    envvar="GRADER_URL",
    callback=_site_address,
    help=_("The address that users type, behind a proxy or in a container."),
)


@click.group(cls=_Commands, help=_("An automated grader for Python exercises."))
@click.version_option(package_name="grader")
def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows a pipe has a code page, which lacks ✓.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


@main.command(help=_("Grade FILES against EXERCISE, a bundled exercise's name or a folder."))
@click.argument("exercise")
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@_json
@click.option("--seed", type=int, default=0, help=_("The variant of the cases."))
@click.option("--reveal", is_flag=True, help=_("Also show the smallest failing case when it is a hidden one."))
@_language
@_sandbox
def grade(**options: Any) -> None:
    from grader.cli.grade import grade_files

    sys.exit(grade_files(**options))


@main.command(help=_("Check the exercises under PATHS; by default, the bundled ones."))
@click.argument("paths", nargs=-1)
@_json
@click.option("--mutants", is_flag=True, help=_("Also show the faulty references that still earn full marks."))
@_language
@_sandbox
def check(**options: Any) -> None:
    from grader.cli.authoring import check_paths

    sys.exit(check_paths(**options))


@main.command(help=_("Make the folder SLUG, with a small exercise to rewrite."))
@click.argument("slug", type=click.Path(path_type=Path))
@_language
def new(**options: Any) -> None:
    from grader.cli import authoring

    authoring.new(**options)


@main.command("import", help=_("Convert the exercises in SOURCE, a folder or a zip, into folders under DEST."))
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.argument("dest", type=click.Path(file_okay=False, path_type=Path))
@_json
@_language
@_sandbox
def import_(**options: Any) -> None:
    from grader.cli.authoring import import_collection

    sys.exit(import_collection(**options))


@main.command(help=_("Show what the sandbox proves on this machine."))
@_language
@_sandbox
def doctor(**options: Any) -> None:
    from grader.cli.doctor import examine

    sys.exit(examine(**options))


@main.command(help=_("Start the web service."))
@_data
@_database
@click.option(
    "--exercises",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="GRADER_EXERCISES",
    help=_("A folder of your own exercises, offered with the bundled ones."),
)
@click.option("--host", default="127.0.0.1", envvar="GRADER_HOST", help=_("0.0.0.0 opens it to the classroom."))
@click.option("--port", type=click.IntRange(0, 65535), default=8000, envvar="GRADER_PORT", help=_("8000 by default."))
@_url
@_broker
@click.option(
    "--queue-limit",
    type=click.IntRange(1),
    default=2000,
    envvar="GRADER_QUEUE_LIMIT",
    help=_("How many submissions may wait; 2000 by default."),
)
@click.option("--demo", is_flag=True, help=_("Open an invented class, in a temporary data folder."))
@_language
@_sandbox
def serve(**options: Any) -> None:
    from grader.cli.serve import run_server

    run_server(**options)


@main.command(help=_("Show the students that a class list holds. Nothing is stored."))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_json
@_language
def roster(**options: Any) -> None:
    from grader.cli.roster import preview

    preview(**options)


@main.command(help=_("Print a link that gives the teacher USERNAME a new password."))
@click.argument("username", default="")
@_data
@_database
@_url
@_language
def recover(**options: Any) -> None:
    from grader.cli import admin

    admin.recover(**options)


@main.command(help=_("Erase what is past its retention. The server does it every hour."))
@_data
@_database
@_language
def purge(**options: Any) -> None:
    from grader.cli import admin

    admin.purge(**options)


@main.command(help=_("Grade for a server that has --broker."))
@_database
@_broker
@click.option("--alive", type=click.Path(dir_okay=False, path_type=Path), help=_("A file to touch while all is well."))
@_language
@_sandbox
def worker(**options: Any) -> None:
    from grader.cli.serve import run_worker

    run_worker(**options)


@main.command(help=_("Bring the database up to this version. Starting the server does it too."))
@_data
@_database
@_language
def migrate(**options: Any) -> None:
    from grader.cli import admin

    admin.migrate(**options)


@main.command(help=_("Copy all that is stored into FILE. The server may be running."))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_data
@_database
@_language
def backup(**options: Any) -> None:
    from grader.cli import admin

    admin.backup(**options)


@main.command(help=_("Fill an empty installation from the backup FILE."))
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@_data
@_database
@_language
def restore(**options: Any) -> None:
    from grader.cli import admin

    admin.restore(**options)


@main.command(help=_("Copy an SQLite installation into the empty PostgreSQL database at ADDRESS."))
@click.argument("address")
@_data
@_language
def move(**options: Any) -> None:
    from grader.cli import admin

    admin.move(**options)
