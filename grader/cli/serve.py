"""`grader serve`, and `grader worker` where the workers are not the server's own."""

import contextlib
import ctypes
import gc
import ipaddress
import os
import platform
import signal
import socket
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

import ifaddr

from grader.classroom import accounts
from grader.classroom.catalogue import Catalogue
from grader.cli import logs
from grader.cli.admin import default_data
from grader.cli.demo import populate
from grader.exercise import folders
from grader.grading.engine import Engine
from grader.i18n import GraderError, Text, say
from grader.jobs import retention
from grader.jobs.local_queue import LocalQueue
from grader.sandbox import start
from grader.store import database
from grader.web.app import create_app
from grader.web.context import Site
from grader.web.server import http_server

_M_ARENA_MAX = -8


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


def _greeting(site: Site, data: Path | str, own: str, others: list[str]) -> Iterator[Text]:
    yield say("Serving on %(address)s, with the data in %(folder)s", address=own, folder=data)
    if others:
        yield say("Students open: %(address)s", address="  ".join(others))
    else:
        yield say("Only this computer can reach it. To open it to the classroom, add --host 0.0.0.0")
    with site.database() as db:
        if token := accounts.first_invitation(db):
            yield say(
                "Open this link once, to create the teacher's account:\n\n    %(link)s\n", link=f"{own}/welcome/{token}"
            )


def _broker() -> ModuleType:
    try:
        from grader.jobs import broker
    except ImportError as error:
        raise database.needs_extra() from error
    return broker


def _prepare(stack: contextlib.ExitStack, sandbox: str) -> Engine:
    logs.start()
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # It would spread our threads over many heaps, which each keep their peak.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    return Engine(stack.enter_context(contextlib.closing(start.start(sandbox, max(2, start.cores())))))


def work(database_url: str | None, broker_url: str | None, alive: Path | None, language: str, sandbox: str) -> None:
    if not database_url or not broker_url:
        raise GraderError(say("A worker needs both --database and --broker."))
    with contextlib.ExitStack() as stack:
        engine = _prepare(stack, sandbox)
        store = stack.enter_context(database.opened(Path(), database_url))
        print(say("Ready to grade.")[language], flush=True)
        _broker().work(store, Catalogue(store, []), engine, broker_url, alive.touch if alive else lambda: None)


def serve_forever(
    data: Path | None,
    database_url: str | None,
    broker_url: str | None,
    exercises: Path | None,
    host: str,
    port: int,
    url: str | None,
    queue_limit: int,
    demo: bool,
    language: str,
    sandbox: str,
) -> None:
    data = data or default_data()
    if broker_url and not database_url:
        raise GraderError(say("A worker needs both --database and --broker."))
    with contextlib.ExitStack() as stack:
        listener = stack.enter_context(_listen(host, port))
        engine = _prepare(stack, sandbox)
        if demo:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-demo-")))
            database_url = broker_url = None
        store = stack.enter_context(database.opened(data, database_url))
        catalogue = Catalogue(store, [folders.BUNDLED, *filter(None, [exercises])])
        problems = catalogue.read_folders()
        queue = _broker().Broker(store, broker_url) if broker_url else LocalQueue(store, catalogue, engine)
        own, others = (url, [url]) if url else _addresses(listener)
        metrics_token = os.environ.get("GRADER_METRICS_TOKEN")
        site = Site(store, catalogue, engine, queue, next(iter(others), None), queue_limit, metrics_token)
        run_server = http_server(create_app(site, database.secret(data)), listener)
        queue.start()
        stack.callback(queue.stop)
        stack.enter_context(retention.purging(store))
        logins = [populate(site, language)] if demo else []
        lines = (*problems, *_greeting(site, "PostgreSQL" if database_url else data.resolve(), own, others), *logins)
        print("\n".join(line[language] for line in lines), flush=True)
        sys.setswitchinterval(0.001)  # Or a worker waits 5 ms behind a request at each of its many short steps.
        gc.freeze()  # What is loaded by now stays, and need not be scanned again.
        run_server()
