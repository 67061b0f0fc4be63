"""`grader serve`: the site and its workers in one process."""

import contextlib
import ipaddress
import logging
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import ifaddr
from waitress.server import create_server

from grader.classroom import accounts
from grader.classroom.catalogue import Catalogue
from grader.cli.demo import populate
from grader.cli.stored import default_data
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.i18n import GraderError, Text, say
from grader.jobs import upkeep
from grader.jobs.workers import Workers
from grader.sandbox import start
from grader.store import database
from grader.web.app import create_app
from grader.web.context import Site
from grader.web.security import MAX_REQUEST

# Enough for a class that waits for its verdicts. A browser keeps several connections open.
THREADS, CONNECTIONS = 48, 900


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        text = say(
            "Cannot listen on %(host)s, port %(port)s: %(cause)s\nIf the port is taken, choose another with --port.",
            host=host,
            port=port,
            cause=error.strerror,
        )
        raise GraderError(text) from error


def _addresses(listener: socket.socket) -> tuple[str, list[str]]:
    """The site's address for this computer, and those for others."""
    host, port = listener.getsockname()[:2]
    bound = ipaddress.ip_address(host)
    if bound.is_unspecified:
        found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
        others = [f"http://{ip}:{port}" for ip in found if not ip.startswith(("127.", "169.254."))]
        return f"http://{'127.0.0.1' if bound.version == 4 else '[::1]'}:{port}", others
    own = f"http://{host if bound.version == 4 else f'[{host}]'}:{port}"
    return own, [] if bound.is_loopback else [own]


def _greeting(site: Site, data: Path, own: str, others: list[str]) -> Iterator[Text]:
    yield say("Serving on %(address)s, with the data in %(folder)s", address=own, folder=data.resolve())
    if others:
        yield say("Students open: %(address)s", address="  ".join(others))
    else:
        yield say("Only this computer can reach it. To open it to the classroom, add --host 0.0.0.0")
    with site.database() as db:
        if token := accounts.first_invitation(db):
            yield say(
                "Open this link once, to create the teacher's account:\n\n    %(link)s\n", link=f"{own}/welcome/{token}"
            )


def serve_forever(
    data: Path | None,
    exercises: Path | None,
    host: str,
    port: int,
    url: str | None,
    demo: bool,
    language: str,
    sandbox: str,
) -> None:
    data, workers = data or default_data(), max(2, start.cores())
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        engine = Engine(stack.enter_context(contextlib.closing(start.start(sandbox, workers))))
        if demo:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-demo-")))
        store = database.open_database(data)
        stack.callback(store.kw["bind"].dispose)
        catalogue = Catalogue(store, [folders.BUNDLED, *filter(None, [exercises])])
        problems = catalogue.read_folders()
        queue = Workers(store, catalogue, engine, workers)
        own, others = (url, [url]) if url else _addresses(listener)
        site = Site(store, catalogue, engine, queue, next(iter(others), None))
        server = create_server(
            create_app(site, database.secret(data)),
            sockets=[listener],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            asyncore_use_poll=True,
            max_request_body_size=16 * MAX_REQUEST,
        )
        queue.start()
        stack.callback(queue.stop)
        stack.enter_context(upkeep.purging(store))
        logins = [populate(site, language)] if demo else []
        lines = (*problems, *_greeting(site, data, own, others), *logins)
        print("\n".join(line[language] for line in lines), flush=True)
        server.run()
