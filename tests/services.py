"""PostgreSQL and Redis of our own, on free loopback ports."""

import contextlib
import itertools
import os
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psutil
import psycopg
import redis

from tests.processes import start_process
from tests.support import missing, until

_reserved_ports = []


def free_port():
    """Returns a loopback port that the system gives to nobody else while this process lives.

    A socket stays bound to it and never listens. Linux then passes over the port when it picks one, yet lets a server
    that sets SO_REUSEADDR listen on it, as all of ours do.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    _reserved_ports.append(reservation)
    return reservation.getsockname()[1]


class Service:
    """A process that can be killed and started again. It is ended by its id, with its children."""

    def __init__(self, command, log, is_up=lambda: True, stop_signal=signal.SIGTERM, **popen):
        self.command, self.log, self.is_up, self.popen = list(map(str, command)), log, is_up, popen
        self.stop_signal, self.process = stop_signal, None

    def start(self):
        with self.log.open("a") as stream:
            self.process = start_process(self.command, stream, stream, **self.popen)

        def has_answered():
            assert self.process.poll() is None, self.log.read_text()
            with contextlib.suppress(OSError, psycopg.Error, redis.RedisError):
                return self.is_up()

        until(has_answered, 120)
        return self

    def kill(self):
        family = [psutil.Process(self.process.pid), *psutil.Process(self.process.pid).children(recursive=True)]
        for each in family:
            with contextlib.suppress(psutil.NoSuchProcess):
                each.kill()
        self.process.wait()
        psutil.wait_procs(family, timeout=5)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(30)
        except subprocess.TimeoutExpired:
            self.kill()
            raise


class Postgres(Service):
    numbers = itertools.count()

    def __init__(self, folder, programs, *settings):
        self.port = free_port()
        user = {"user": "postgres"} if os.getuid() == 0 else {}  # It refuses to run as root.
        if user:
            shutil.chown(folder, "postgres")
        initdb = [programs / "initdb", "--no-sync", "-A", "trust", "-U", "grader", "-E", "UTF8", folder / "data"]
        subprocess.run(initdb, check=True, capture_output=True, cwd=folder, **user)
        command = [programs / "postgres", "-D", folder / "data", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        command += [word for each in settings for word in ("-c", each)]
        super().__init__(command, folder / "log", lambda: self.run("SELECT 1"), signal.SIGINT, cwd=folder, **user)

    def url(self, name):
        return f"postgresql://grader@127.0.0.1:{self.port}/{name}"

    def run(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            return connection.execute(statement) is not None

    def new_database(self, copy_of=None):
        """Returns the address of a new database: an empty one, or a copy of the one at the address `copy_of`."""
        name = f"school_{next(self.numbers)}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        self.run(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)


@contextlib.contextmanager
def postgres_server(*settings):
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        missing("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder, Postgres(Path(folder), Path(found).parent, *settings) as server:
        yield server


def redis_server(folder):
    if not shutil.which("redis-server"):
        missing("Redis is not installed")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    service = Service(command, folder / "redis.log", redis.Redis("127.0.0.1", port, retry=None).ping, cwd=folder)
    service.url = f"redis://127.0.0.1:{port}/0"
    return service
