"""Submits while each part of an installation is paused, killed and started again, on loopback, for both set-ups.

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
from functools import partial
from pathlib import Path

import psutil
from redis import Redis
from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from benchmarks.common import machine, verdict
from grader.jobs import broker
from grader.store.database import is_sqlite
from grader.store.work import Submission
from tests.district import District
from tests.processes import GRADER
from tests.services import postgres_server, redis_server
from tests.support import DOUBLE, until

CLIENTS, PATIENCE = 8, 120
# This is longer than a lease, and than any wait for the database.
PAUSE_SECONDS = 35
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


def count_writes_of_results(db):
    """Makes the table `written`, to which a trigger adds a submission's id each time that its result is written."""
    for statement in ["CREATE TABLE written (id integer)", *AUDIT[is_sqlite(db)]]:
        db.execute(text(statement))


@dataclass
class Tally:
    acknowledged: int
    faults: int
    tried_again: int
    lost_or_wrong: int
    duplicated: int
    written_twice: int
    seconds_to_recover: float
    seconds_to_wake: float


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


def pause(district, service, *, with_sandbox):
    """Stops the server as a laptop's sleep does. Returns a submission sent as it wakes, and its verdict's delay."""
    server = psutil.Process(service.process.pid)
    server.suspend()
    paused = [server]
    try:
        for process in server.children(recursive=True) if with_sandbox else ():
            with contextlib.suppress(psutil.NoSuchProcess):
                process.suspend()
                paused.append(process)
        time.sleep(PAUSE_SECONDS)
    finally:
        for process in paused:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()
    woke_at = time.monotonic()
    status, answer = district.submit(district.teacher, f"{DOUBLE}# {woke_at}", wait=10)
    assert (status, answer.get("verdict")) == (201, "passed"), (status, answer)
    return answer["id"], time.monotonic() - woke_at


def settled(district):
    with contextlib.suppress(OperationalError):
        return all(state != "pending" for (state,) in district.rows(Submission.state))


def finish_late(district, holder):
    """The worker `holder` is frozen with a row in hand, and thawed once another has graded it."""
    _, answer = district.submit(district.teacher, "import time\ntime.sleep(2)\n" + DOUBLE)
    until(lambda: [row for row in district.rows(Submission.owner, Submission.lane) if row.owner and row.lane == "slow"])
    time.sleep(0.2)
    holder.process.send_signal(signal.SIGSTOP)
    try:
        district.start_worker()
        until(lambda: settled(district))
    finally:
        holder.process.send_signal(signal.SIGCONT)
    time.sleep(3)
    assert district.rows(Submission.tries)[-1].tries == 2
    return answer["id"]


def run(folder, count, *, apart):
    with contextlib.ExitStack() as stack:
        postgres = apart and stack.enter_context(postgres_server())
        redis = apart and stack.enter_context(redis_server(folder))
        addresses = (postgres.new_database(), redis.url) if apart else ()
        district = stack.enter_context(District(folder, count // 5, *addresses, command=GRADER))
        with district.store.begin() as db:
            count_writes_of_results(db)
        web = district.start_web()
        teachers_ids = [finish_late(district, district.start_worker())] if apart else []
        workers = district.services[1:] if apart else [web]
        waking_seconds = []

        def pause_server(*, with_sandbox):
            submission_id, seconds = pause(district, web, with_sandbox=with_sandbox)
            teachers_ids.append(submission_id)
            waking_seconds.append(seconds)

        restarted = [*workers, web, redis, postgres] if apart else [web] * 3
        faults = [partial(pause_server, with_sandbox=False)]
        if not apart:
            faults.append(partial(pause_server, with_sandbox=True))
        faults += [partial(kill_fork_servers, workers), *(partial(restart, service) for service in restarted)]
        with ThreadPoolExecutor(CLIENTS) as pool:
            sent, share = [], count // len(faults)
            for turn, fault in enumerate(faults, 1):
                numbers = range(len(sent), count if turn == len(faults) else turn * share)
                batch = [pool.submit(acknowledged, district, number) for number in numbers]
                batch[len(batch) // 2].result()
                fault()
                sent += batch
            recovered = time.monotonic()
            wanted = dict(future.result() for future in sent) | dict.fromkeys(teachers_ids, "passed")
        until(lambda: settled(district), PATIENCE)
        seconds = time.monotonic() - recovered
        if apart:  # Celery's workers take messages again.
            queue = Redis.from_url(redis.url)
            until(lambda: not queue.llen(broker.QUEUE))
            assert "cmdstat_brpop" in queue.info("commandstats")
        rows = district.rows(Submission.id, Submission.verdict, Submission.tries)
        with district.store() as db:
            written = db.scalars(text("SELECT id FROM written")).all()
    stored = {row.id: row.verdict for row in rows}
    missed = sum(stored.get(key) != each or key not in written for key, each in wanted.items())
    retried = sum(row.tries > 1 for row in rows)
    duplicated, written_twice = len(rows) - len(wanted), len(written) - len(set(written))
    return Tally(len(wanted), len(faults), retried, missed, duplicated, written_twice, seconds, max(waking_seconds))


def main(count=2000):
    print(machine())
    targets = []
    for name, apart in (("embedded", False), ("PostgreSQL and Celery", True)):
        with tempfile.TemporaryDirectory() as folder:
            tally = run(Path(folder), int(count), apart=apart)
        print(name, tally)
        faulty = tally.lost_or_wrong + tally.duplicated + tally.written_twice
        targets += [(f"{name}, faulty", faulty, "<=", 0), (f"{name}, seconds", tally.seconds_to_recover, "<=", 60)]
        targets.append((f"{name}, seconds to a verdict after a pause", tally.seconds_to_wake, "<=", 5))
    return verdict(*targets)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
