"""`grader serve` and `grader worker`: the two commands that run until they are stopped."""

import contextlib
import gc
import os
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from grader.classroom.library import availability
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import invitations
from grader.cli import network, process
from grader.cli.demo import populate
from grader.exercise import folders
from grader.i18n import GraderError, Text, say
from grader.jobs import backing_up, preparation, timed_work
from grader.jobs.local_queue import LocalQueue
from grader.store import data_folder, database, replacing
from grader.store.nightly_backups import NightlyBackups
from grader.web.app import create_app
from grader.web.context import Site
from grader.web.server import http_server


def _import_broker() -> ModuleType:
    """Return the module `broker`, which needs libraries that a plain installation lacks."""
    try:
        from grader.jobs import broker
    except ImportError as error:
        raise database.needs_extra() from error
    return broker


@dataclass(frozen=True)
class Greeting:
    """Where the site is and, while there is no teacher, the token of the link that makes the first."""

    addresses: network.Addresses
    data_location: Path | str
    token: str | None

    @property
    def first_page(self) -> str:
        address = self.addresses.for_this_computer
        return f"{address}/welcome/{self.token}" if self.token else address

    @property
    def lines(self) -> list[Text]:
        address, folder = self.addresses.for_this_computer, self.data_location
        lines = [say("Serving on %(address)s, with the data in %(folder)s", address=address, folder=folder)]
        if self.addresses.for_others:
            lines.append(say("Students open: %(address)s", address="  ".join(self.addresses.for_others)))
        else:
            lines.append(say("Only this computer can reach it. To open it to the classroom, add --host 0.0.0.0"))
        if self.token:
            link = self.first_page
            lines.append(say("Open this link once, to create the teacher's account:\n\n    %(link)s\n", link=link))
        return lines


def run_server(
    data: Path | None,
    database_url: str | None,
    broker_url: str | None,
    exercises: Path | None,
    host: str,
    port: int | None,
    url: str | None,
    trusted_proxy: str | None,
    backups: Path | None,
    queue_limit: int,
    demo: bool,
    language: str,
    sandbox: str,
    virtual_networks_last: bool = False,
    when_ready: Callable[[Greeting], None] | None = None,
) -> None:
    """Serve the site until the process is told to stop. With no broker, the same process grades.

    With no port, it takes the first of the usual ones that is free.
    """
    if broker_url and not database_url:
        raise GraderError(say("A worker needs both --database and --broker."))
    process.prepare(language)
    with contextlib.ExitStack() as stack:
        data = data or data_folder.default()
        if demo:
            data = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="grader-demo-")))
            database_url = broker_url = backups = None
        if not database_url:
            # On SQLite, a starting server takes back every unfinished job, so it must be the only one.
            stack.enter_context(data_folder.reserved(data))
            replacing.remove_old_former_data(data)
        nightly_backups = NightlyBackups(database_url or data / database.FILE, backups.absolute()) if backups else None

        listener = network.listen_on_a_usual_port(host) if port is None else network.listen(host, port)
        stack.enter_context(listener)
        addresses = network.addresses_of(listener, url, virtual_networks_last)
        data_folder.remember_addresses(data, addresses.for_this_computer, addresses.for_others)

        process.migrate_in_a_child(data, database_url)
        engine = stack.enter_context(process.running_engine(sandbox))
        store = stack.enter_context(database.opened(data, database_url))
        with database.explained(store.kw["bind"]):
            catalogue = Catalogue(store, [folders.BUNDLED, exercises] if exercises else [folders.BUNDLED])
            unread_exercises = catalogue.read_folders().problems
            with store() as db:
                availability.queue_what_waited(db, catalogue, engine.sandbox)
            queue = _import_broker().Broker(store, broker_url) if broker_url else LocalQueue(store, catalogue, engine)
            site = Site(
                store,
                catalogue,
                engine,
                queue,
                address=addresses.for_others[0] if addresses.for_others else None,
                queue_limit=queue_limit,
                metrics_token=os.environ.get("GRADER_METRICS_TOKEN"),
                backups=nightly_backups,
            )
            answer_requests = http_server(create_app(site, data_folder.secret(data)), listener, trusted_proxy)
            queue.start()
            stack.callback(queue.stop)
            stack.enter_context(timed_work.running(store, catalogue, queue, site.arrivals.stored_until))
            stack.enter_context(preparation.preparing(store, catalogue, engine, queue.make_way))
            if nightly_backups:
                stack.enter_context(backing_up.running(nightly_backups, store))
            demo_logins = [populate(site, language)] if demo else []
            with store() as db:
                token = invitations.for_first_teacher(db)

        greeting = Greeting(addresses, "PostgreSQL" if database_url else data.resolve(), token)
        lines = [*unread_exercises, *greeting.lines, *demo_logins]
        print("\n".join(line[language] for line in lines), flush=True)
        if when_ready:
            when_ready(greeting)
        sys.setswitchinterval(0.001)  # Or a worker waits 5 ms behind a request at each of its many short steps.
        gc.freeze()  # What is loaded by now stays, and need not be scanned again.
        answer_requests()


def run_worker(
    database_url: str | None, broker_url: str | None, alive: Path | None, language: str, sandbox: str
) -> None:
    """Grade for a server that has a broker, until the process is told to stop."""
    if not database_url or not broker_url:
        raise GraderError(say("A worker needs both --database and --broker."))
    broker = _import_broker()
    process.prepare(language)

    def touch_alive_file() -> None:
        if alive:
            alive.touch()

    with process.running_engine(sandbox) as engine, database.opened(Path(), database_url) as store:
        print(say("Ready to grade.")[language], flush=True)
        broker.run_worker(store, Catalogue(store, []), engine, broker_url, touch_alive_file)
