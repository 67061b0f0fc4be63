"""`grader start`: the site on a teacher's laptop, with the browser opened and the classroom's address as a QR code."""

import contextlib
import io
import os
import sys
import threading
import webbrowser
from pathlib import Path

from rich.console import Console
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from grader.classroom.people import invitations
from grader.classroom.work.submissions import MAX_QUEUE
from grader.cli import network, serve
from grader.i18n import say
from grader.store import data_folder, database


def _show_qr_code(address: str, language: str) -> None:
    """Draw an address as a QR code. A file or a pipe gets none, since no phone can read it there."""
    if not sys.stdout.isatty():
        return
    import segno

    drawing = io.StringIO()
    segno.make_qr(address).terminal(drawing, compact=True)
    console = Console(highlight=False)  # It knows how to colour the old consoles of Windows too.
    console.print()
    for line in drawing.getvalue().splitlines():
        # The blocks stand for the light squares, so the terminal's own colours could make a negative of the code.
        console.print(line, style="bright_white on black", soft_wrap=True)
    print(say("This QR code leads to %(address)s", address=address)[language], flush=True)


def _open_browser(page: str) -> None:
    """Open a page, unless there is no screen. Python would then start a text browser in our own terminal."""
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_screen:
        with contextlib.suppress(webbrowser.Error):
            webbrowser.open(page)


def _first_teachers_token(folder: Path) -> str | None:
    """Make a new first link if the site has no teacher. Nothing is migrated: its server may be an older version."""
    file = folder / database.FILE
    if not file.exists():
        return None
    engine = database.connect(file)
    try:
        with Session(engine) as db:
            return invitations.for_first_teacher(db)
    except DBAPIError:  # The server is still making its tables, and will give the link itself.
        return None
    finally:
        engine.dispose()


def _show_running_site(folder: Path, addresses: network.Addresses, no_browser: bool, language: str) -> None:
    greeting = serve.Greeting(addresses, folder.resolve(), _first_teachers_token(folder))
    for line in (say("The site is already running, in another window."), *greeting.lines):
        print(line[language], flush=True)
    if addresses.for_others:
        _show_qr_code(addresses.for_others[0], language)
    if not no_browser:
        _open_browser(greeting.first_page)


def start_site(
    data: Path | None,
    exercises: Path | None,
    host: str,
    port: int | None,
    url: str | None,
    backups: Path | None,
    demo: bool,
    no_browser: bool,
    language: str,
    sandbox: str,
) -> None:
    """Serve the site until the process is told to stop. If it is already running, only lead to it."""

    def lead_to_site(greeting: serve.Greeting) -> None:
        if greeting.addresses.for_others:
            _show_qr_code(greeting.addresses.for_others[0], language)
        print(say("Keep this window open. Ctrl+C stops the site.")[language], flush=True)
        if not no_browser:  # Some browsers return only when they are closed.
            threading.Thread(target=_open_browser, args=[greeting.first_page], name="browser", daemon=True).start()

    try:
        serve.run_server(
            data=data,
            database_url=None,
            broker_url=None,
            exercises=exercises,
            host=host,
            port=port,
            url=url,
            trusted_proxy=None,
            backups=backups,
            queue_limit=MAX_QUEUE,
            demo=demo,
            language=language,
            sandbox=sandbox,
            virtual_networks_last=True,
            when_ready=lead_to_site,
        )
    except data_folder.InUseError:
        folder = data or data_folder.default()
        known_addresses = data_folder.last_addresses(folder)
        if not known_addresses:
            raise
        _show_running_site(folder, network.Addresses(known_addresses[0], known_addresses[1:]), no_browser, language)
