"""Guessing is slowed down, and a class behind one address still gets in. The addresses are labels in a test client."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from grader.classroom.errors import BusyError, RefusedError
from grader.classroom.people import accounts, enrolments, hash_turns
from grader.classroom.people.hash_turns import Kind, Sender
from grader.i18n import say
from grader.web import networks, try_counts, wrong_tries
from grader.web.try_counts import Limit, TryCounts
from tests.school import words
from tests.support import PASSWORD, until

SCHOOL, FAR_AWAY = "192.0.2.1", "203.0.113.7"
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def at(address, visitor):
    visitor.client.environ_base["REMOTE_ADDR"] = address
    return visitor


def lower(monkeypatch, **tries):
    for name, count in tries.items():
        monkeypatch.setattr(wrong_tries, name, replace(getattr(wrong_tries, name), tries=count))


def join(visitor, code, name="Noé"):
    return visitor.post("/join", follow=False, code=code, first_name=name, password=PASSWORD, is_new="on")


@on_sqlite
def test_one_password_on_many_accounts_stops_for_a_whole_ipv6_network_and_no_other(school, monkeypatch):
    lower(monkeypatch, _PASSWORDS_A_NETWORK=3, _PASSWORDS_A_BLOCK=5)
    assert school.student

    def guess(address, name):
        return at(address, school.visitor()).log_in(name, "azerty123").status_code

    assert [guess(f"2001:db8:1:1::{number}", f"name{number}") for number in range(4)] == [422, 422, 422, 429]
    assert at("2001:db8:1:1::99", school.visitor()).log_in("lea.martin").status_code == 429
    assert [guess(f"2001:db8:1:{number}::1", f"name{number}") for number in range(2, 5)] == [422, 422, 429]
    assert at("2001:db8:2:1::1", school.visitor()).log_in("lea.martin").status_code == 200
    assert networks.of_address("::ffff:192.0.2.1") == networks.of_address("192.0.2.1")


@on_sqlite
def test_a_class_logs_in_and_joins_while_a_script_has_used_up_its_address(school, monkeypatch):
    lower(monkeypatch, _PASSWORDS_A_NETWORK=2, _JOIN_CODES_A_NETWORK=2)
    with school.site.database.begin() as db:
        enrolments.add_student(db, school.group.id, "Never", "Seen", accounts.hash_password(PASSWORD))
    other_class = school.new_class(school.new_teacher("Far Away"), "Elsewhere")

    def new_browser():
        return at(SCHOOL, school.visitor())

    assert [new_browser().log_in(f"name{number}").status_code for number in range(3)] == [422, 422, 429]
    assert [join(new_browser(), "WRONG").status_code for _ in range(3)] == [422, 422, 429]
    assert "ask your teacher to open the site" in words(new_browser().log_in("never.seen"))

    at(SCHOOL, school.teacher).get("/")
    assert new_browser().log_in("never.seen", "mistyped").status_code == 422
    assert new_browser().log_in("never.seen").request.path == "/"
    assert new_browser().log_in("odile.prof").request.path == "/"
    assert join(new_browser(), school.group.join_code).status_code == 302
    assert join(new_browser(), other_class.join_code).status_code == 429
    assert new_browser().log_in("far.away").status_code == 429


@on_sqlite
def test_a_browser_that_is_refused_uses_up_no_more_of_its_networks_tries(school, monkeypatch):
    lower(monkeypatch, _PASSWORDS_A_BROWSER=2, _PASSWORDS_A_NETWORK=3)
    assert school.student
    guesser = at(SCHOOL, school.visitor())
    assert [guesser.log_in(f"name{number}").status_code for number in range(4)] == [422, 422, 429, 429]
    assert at(SCHOOL, school.visitor()).log_in("lea.martin").status_code == 200


@on_sqlite
def test_a_patient_guesser_gets_thirty_tries_a_day_and_locks_nobody_out_of_their_usual_network(school, monkeypatch):
    assert school.student
    guesser, clock = at(FAR_AWAY, school.visitor()), time.time()
    monkeypatch.setattr(time, "time", lambda: clock)
    for _ in range(3):
        assert {guesser.log_in("lea.martin", "a wrong guess").status_code for _ in range(10)} == {422}
        clock += 3600
    assert guesser.log_in("lea.martin").headers["Retry-After"] == str(21 * 3600)
    assert school.visitor().log_in("lea.martin").status_code == 200
    school.teacher.post(f"/students/{school.student.id}", action="unlock")
    assert guesser.log_in("lea.martin").status_code == 200


@on_sqlite
def test_one_account_cannot_keep_the_server_hashing_its_right_password(school, monkeypatch):
    lower(monkeypatch, _LOGINS=2)
    assert [school.student.log_in("lea.martin").status_code for _ in range(3)] == [200, 200, 429]


@pytest.mark.parametrize(("is_wrong", "checked"), [(True, 3), (False, 20)])
def test_of_tries_at_one_instant_only_the_allowed_wrong_ones_are_checked_and_all_the_right_ones(is_wrong, checked):
    counts, count = TryCounts(), Limit(3, 5, lambda _minutes: say("Saved.")).of("an account")
    together, entered = threading.Barrier(20), []

    def attempt(number):
        together.wait(10)
        with counts.counting([count]):
            entered.append(number)
            time.sleep(0.01)
            if is_wrong:
                raise RefusedError(say("Wrong username or password."))

    with ThreadPoolExecutor(20) as pool:
        errors = [future.exception() for future in [pool.submit(attempt, number) for number in range(20)]]
    assert len(entered) == checked
    assert sum(isinstance(error, BusyError) for error in errors) == 20 - checked


def test_a_flood_of_keys_pushes_out_the_oldest_of_its_own_limit_only(monkeypatch):
    monkeypatch.setattr(try_counts, "MAX_KEYS", 5)
    counts = TryCounts()
    of_accounts, of_names = (Limit(1, 5, lambda _minutes: say("Saved.")) for _ in range(2))
    tried = [of_accounts.of(1), *map(of_names.of, range(8))]
    for count in tried:
        with pytest.raises(RefusedError), counts.counting([count]):
            raise RefusedError(say("Wrong username or password."))
    assert [bool(counts.seconds_locked(count)) for count in tried] == [True] + [False] * 3 + [True] * 5


def test_a_flood_of_hashes_delays_another_kind_or_network_by_one_turn_and_is_cut_short(monkeypatch):
    monkeypatch.setattr(hash_turns, "MAX_WAITING", 4)
    turns, served = hash_turns.Turns(1), []
    flooder, neighbour, student = Sender(Kind.STRANGER, "a"), Sender(Kind.STRANGER, "b"), Sender(Kind.FAMILIAR, "a")

    def ask(sender):
        hash_turns.sender.set(sender)
        with turns.turn():
            served.append(sender)

    def waiting():
        with turns._lock:
            return sum(len(line) for by_network in turns._lines.values() for line in by_network.values())

    with ThreadPoolExecutor(7) as pool, turns.turn():
        for count, sender in enumerate([*[flooder] * 4, neighbour, student], 1):
            pool.submit(ask, sender)
            until(lambda count=count: waiting() == count)
        assert isinstance(pool.submit(ask, flooder).exception(5), BusyError)
    assert served == [flooder, student, neighbour, flooder, flooder, flooder]
