"""Workers that run apart share Redis politely, and do without it."""

import signal

import pytest
import redis
from celery import Celery

from grader.jobs import broker
from grader.store import heartbeat
from grader.store.database import opened
from tests.district import District, call
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.services import Service, redis_server
from tests.support import DOUBLE, until

pytestmark = pytest.mark.not_quick


def test_the_messages_of_another_celery_application_are_left_alone(tmp_path, postgres):
    with redis_server(tmp_path) as server, District(tmp_path, 1, postgres.new_database(), server.url) as district:
        client = redis.Redis.from_url(server.url)
        with Celery("other", broker=server.url, set_as_current=False) as other_application:
            other_application.send_task("other.send_mail")
        district.start_web()
        district.submit(district.students[0], DOUBLE)
        until(lambda: client.llen(broker.QUEUE))
        district.start_worker()
        until(lambda: not client.llen(broker.QUEUE))
        assert client.llen("celery") == 1


def test_the_site_is_ready_and_the_worker_is_healthy_while_redis_is_down(tmp_path, postgres):
    alive_file = tmp_path / "alive"
    with redis_server(tmp_path) as server, District(tmp_path, 1, postgres.new_database(), server.url) as district:
        district.start_web()
        command = [*GRADER_WITH_SHORTCUTS, "worker", "--alive", alive_file, *district.shared]
        with Service(command, tmp_path / "worker.log", alive_file.exists) as worker:
            server.kill()
            alive_file.unlink()
            assert district.submit(district.students[0], DOUBLE, wait=10)[1]["verdict"] == "passed"
            assert call(district.url + "/readyz")[0] == 200
            until(alive_file.exists)
            worker.process.send_signal(signal.SIGKILL)
        until(lambda: call(district.url + "/readyz") == (503, {"status": "no worker"}))


def test_a_worker_counts_only_for_its_own_database_and_only_while_it_beats(tmp_path, postgres, monkeypatch):
    with opened(tmp_path, postgres.new_database()) as ours, opened(tmp_path, postgres.new_database()) as theirs:
        heart = heartbeat.Heartbeat(ours)
        heart.beat()
        assert heartbeat.is_any_worker_alive(ours)
        assert not heartbeat.is_any_worker_alive(theirs)
        monkeypatch.setattr(heartbeat, "SILENCE_SECONDS", 0.2)
        until(lambda: not heartbeat.is_any_worker_alive(ours))  # It is still connected, as a frozen worker is.
        heart.close()
