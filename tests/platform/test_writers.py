"""SQLite's writers take turns, also across a pause of the process."""

import signal
import subprocess
import sys
import time

import pytest
from sqlalchemy.exc import OperationalError

from grader.store import sqlite

# The main thread has the turn, and four writers wait for it, until a line comes in.
WRITERS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from grader.store import sqlite

sqlite.TIMEOUT = 3
engine = sqlite.connect(Path(sys.argv[1]))
connected = Barrier(5)

def write(_):
    with engine.begin() as connection:
        connected.wait()
        connection.exec_driver_sql("INSERT INTO numbers VALUES (1)")
        assert connection.connection.turn, "wrote without the turn"
        connection.exec_driver_sql("INSERT INTO numbers VALUES (2)")

with engine.connect() as first, ThreadPoolExecutor(4) as pool:
    first.exec_driver_sql("CREATE TABLE numbers (number)")
    first.exec_driver_sql("INSERT INTO numbers VALUES (0)")
    writes = pool.map(write, range(4))
    connected.wait()
    print("waiting", flush=True)
    input()
    first.commit()
    list(writes)
    print(first.exec_driver_sql("SELECT count(*) FROM numbers").scalar())
"""


@pytest.mark.not_quick
def test_a_pause_longer_than_the_timeout_neither_fails_a_writer_nor_lets_it_skip_its_turn(tmp_path):
    command = [sys.executable, "-c", WRITERS, tmp_path / "numbers.sqlite3"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "waiting\n"
        time.sleep(0.2)
        process.send_signal(signal.SIGSTOP)
        time.sleep(3.2)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.2)
        assert process.communicate("\n", timeout=60)[0] == "9\n"


def test_a_writer_that_never_gets_the_turn_fails_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "TIMEOUT", 1)
    engine = sqlite.connect(tmp_path / "numbers.sqlite3")
    with engine.connect() as first, engine.connect() as second:
        first.exec_driver_sql("CREATE TABLE numbers (number)")
        first.exec_driver_sql("CREATE TEMPORARY TABLE own (number)")
        first.exec_driver_sql("INSERT INTO own VALUES (0)")  # It has the turn, but not SQLite's lock on the file.
        with pytest.raises(OperationalError, match="locked"):
            second.exec_driver_sql("INSERT INTO numbers VALUES (1)")
        first.commit()
        second.exec_driver_sql("INSERT INTO numbers VALUES (2)")
        assert second.exec_driver_sql("SELECT number FROM numbers").all() == [(2,)]
    engine.dispose()
