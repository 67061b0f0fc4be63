"""The server under a low limit of open files, as on macOS, and at its own limit of connections."""

import contextlib
import http.client
import resource

import pytest

from grader.web.server import MAX_CONNECTIONS
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.support import serving

pytestmark = pytest.mark.not_quick


def limited_to(soft_limit, hard_limit):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft_limit, hard_limit))}


def ask_on_kept_connections(server, count):
    with contextlib.ExitStack() as stack:
        for _ in range(count):
            connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=20)
            stack.callback(connection.close)
            connection.request("GET", "/healthz")
            response = connection.getresponse()
            assert (response.status, b"ok" in response.read()) == (200, True)


def test_more_connections_than_the_soft_limit_are_all_answered(tmp_path):
    with serving(tmp_path, **limited_to(256, 1024)) as server:
        ask_on_kept_connections(server, 300)
        assert "may open only" not in server.log.read_text()


def test_idle_connections_make_way_when_the_server_is_full(tmp_path):
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as server:
        ask_on_kept_connections(server, MAX_CONNECTIONS + 10)
        assert "reached the connection limit" in server.log.read_text()


def test_a_hard_limit_that_is_too_low_is_named_at_start(tmp_path):
    with serving(tmp_path, **limited_to(256, 256)) as server:
        assert "may open only 256 files" in server.log.read_text()
