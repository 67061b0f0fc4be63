"""Submits while each part of an installation is killed and started again, on loopback, for both set-ups.

Run `python -m benchmarks.faults [SUBMISSIONS]`. It needs PostgreSQL and Redis installed, and starts its own.
"""

import contextlib
import http.client
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import psutil
from redis import Redis
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from benchmarks.common import machine, verdict
from grader.store.database import is_sqlite
from grader.store.work import Submission
from tests.district import District
from tests.services import postgres_server, redis_server
from tests.support import DOUBLE, until

CLIENTS, PATIENCE = 8, 120
PROGRAMS = [(DOUBLE, "passed"), ("def f(n):\n    return n\n", "wrong"), ("def f(n):\n    return n / 0\n", "error")]
# The database itself notes each write that sets a result, or touches a finished row.
_WHEN = "AFTER UPDATE ON submissions FOR EACH ROW WHEN (NEW.state <> 'pending' OR OLD.state <> 'pending')"
_NOTE = "INSERT INTO written VALUES (NEW.id);"
AUDIT = {
    True: [f"CREATE TRIGGER audit {_WHEN} BEGIN {_NOTE} END"],
    False: [
        f"CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {_NOTE} RETURN NEW; END $$",
        f"CREATE TRIGGER audit {_WHEN} EXECUTE FUNCTION note()",
    ],
}


@dataclass
class Tally:
    acknowledged: int
    faults: int
    tried_again: int
    lost_or_wrong: int
    duplicated: int
    written_twice: int
    seconds_to_recover: float


def acknowledged(district, number):
    """Sends one submission until it is acknowledged. Returns its id and the verdict that it must get."""
    (code, wanted), deadline = PROGRAMS[number % 3], time.monotonic() + PATIENCE
    # The pause keeps workers in the middle of a job when they are killed.
    code = f"import time\ntime.sleep(0.05)\n{code}# {number}\n"
    while time.monotonic() < deadline:
        with contextlib.suppress(OSError, http.client.HTTPException):
            status, answer = district.submit(district.students[number % len(district.students)], code, f"key-{number}")
            if status == 201:
                return answer["id"], wanted
            assert status in (429, 503), answer
        time.sleep(0.2)
    raise TimeoutError(number)


def restart(service):
    service.kill()
    time.sleep(1)
    service.start()


def kill_fork_servers(services):
    children = [child for each in services for child in psutil.Process(each.process.pid).children()]
    assert children
    for child in children:
        child.kill()


def settled(district):
    with contextlib.suppress(OperationalError):
        return all(state != "pending" for (state,) in district.rows(Submission.state))


def finish_late(district, holder, start_another):
    """`holder` is frozen with a row in hand, and thawed once another has graded it."""
    _, answer = district.submit(district.teacher, "import time\ntime.sleep(2)\n" + DOUBLE)
    until(lambda: district.rows(Submission.owner)[-1].owner)
    time.sleep(0.2)
    holder.process.send_signal(signal.SIGSTOP)
    try:
        start_another()
        until(lambda: settled(district))
    finally:
        holder.process.send_signal(signal.SIGCONT)
    time.sleep(3)
    assert district.rows(Submission.tries)[-1].tries == 2
    return answer["id"], "passed"


def run(folder, count, *, apart):
    with contextlib.ExitStack() as stack:
        postgres = apart and stack.enter_context(postgres_server())
        redis = apart and stack.enter_context(redis_server(folder))
        addresses = (postgres.new_database(), redis.url) if apart else ()
        district = stack.enter_context(District(folder, count // 5, *addresses))
        with district.store.begin() as db:
            for statement in ["CREATE TABLE written (id integer)", *AUDIT[is_sqlite(db)]]:
                db.execute(text(statement))
        web = district.start_web()
        workers = [district.start_worker()] if apart else [web]
        late = finish_late(district, workers[0], district.start_worker if apart else district.start_web)
        web, workers = (web, district.services[1:]) if apart else (district.services[-1], district.services[:])
        faults = [lambda: kill_fork_servers(workers)]
        faults += [
            lambda each=each: restart(each) for each in ([*workers, web, redis, postgres] if apart else [web] * 3)
        ]
        with ThreadPoolExecutor(CLIENTS) as pool:
            sent, share = [], count // len(faults)
            for turn, fault in enumerate(faults, 1):
                numbers = range(len(sent), count if turn == len(faults) else turn * share)
                batch = [pool.submit(acknowledged, district, number) for number in numbers]
                batch[len(batch) // 2].result()
                fault()
                sent += batch
            recovered = time.monotonic()
            wanted = dict([late, *(each.result() for each in sent)])
        until(lambda: settled(district), PATIENCE)
        seconds = time.monotonic() - recovered
        if apart:  # Celery's workers take messages again.
            queue = Redis.from_url(redis.url)
            until(lambda: not queue.llen("celery"))
            assert "cmdstat_brpop" in queue.info("commandstats")
        rows = district.rows(Submission.id, Submission.verdict, Submission.tries)
        with district.store() as db:
            written = db.scalars(text("SELECT id FROM written")).all()
    stored = {row.id: row.verdict for row in rows}
    missed = sum(stored.get(key) != each or key not in written for key, each in wanted.items())
    retried = sum(row.tries > 1 for row in rows)
    return Tally(
        len(wanted), len(faults), retried, missed, len(rows) - len(wanted), len(written) - len(set(written)), seconds
    )


def main(count=2000):
    print(machine())
    targets = []
    for name, apart in (("embedded", False), ("PostgreSQL and Celery", True)):
        with tempfile.TemporaryDirectory() as folder:
            tally = run(Path(folder), int(count), apart=apart)
        print(name, tally)
        faulty = tally.lost_or_wrong + tally.duplicated + tally.written_twice
        targets += [(f"{name}, faulty", faulty, "<=", 0), (f"{name}, seconds", tally.seconds_to_recover, "<=", 60)]
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
