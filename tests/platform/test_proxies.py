"""The site behind a proxy that does HTTPS, and on a machine that reaches the web through one."""

import contextlib
import http.client
import os
import re
import socket
import subprocess
import sys
import threading
from pathlib import Path

import click
import flask
import pytest
import yaml

from grader.cli.main import serve
from grader.web.server import http_server
from tests.processes import GRADER_WITH_SHORTCUTS
from tests.services import free_port
from tests.support import ROOT, serving


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize(
    ("path", "target"),
    [("/exercises//double?run=3", "/exercises/double?run=3"), ("/api//v1/openapi.json", "/api/v1/openapi.json")],
)
def test_a_redirect_names_no_scheme_and_no_host(school, path, target):
    response = school.visitor().get(path, follow_redirects=False, base_url="http://grader.example")
    assert (response.status_code, response.headers["Location"]) == (308, target)
    assert "http://" not in response.text


@pytest.mark.parametrize(
    ("options", "peer", "seen"),
    [
        ([], "127.0.0.1", "127.0.0.1"),
        (["--trusted-proxy", "127.0.0.1"], "127.0.0.1", "2001:db8::7"),
        (["--trusted-proxy", "127.0.0.1"], "127.0.0.2", "127.0.0.2"),
        (["--trusted-proxy", "any"], "127.0.0.2", "2001:db8::7"),
    ],
)
def test_only_the_trusted_proxy_names_the_client_and_only_by_the_last_address(options, peer, seen):
    app = flask.Flask(__name__)

    @app.get("/")
    def address():
        return flask.request.remote_addr

    trusted_proxy = serve.make_context("serve", options).params["trusted_proxy"]
    listener = socket.create_server(("127.0.0.1", 0))
    answer_requests = http_server(app, listener, trusted_proxy)
    server = answer_requests.__self__
    thread = threading.Thread(target=answer_requests, daemon=True)
    thread.start()
    with contextlib.closing(http.client.HTTPConnection(*listener.getsockname(), 60, (peer, 0))) as connection:
        connection.request(
            "GET", "/", headers={"X-Forwarded-For": "192.0.2.1, 2001:db8::7", "Forwarded": "for=192.0.2.2"}
        )
        answer = connection.getresponse().read().decode()
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
    thread.join()
    assert answer == seen


@pytest.mark.parametrize("typed", ["proxy", "10.0.0.0/8"])
def test_a_trusted_proxy_that_would_never_match_is_refused(typed):
    with pytest.raises(click.BadParameter):
        serve.make_context("serve", ["--trusted-proxy", typed])


@pytest.mark.not_quick
def test_the_health_checks_of_the_containers_ignore_http_proxy(tmp_path):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    of_image = re.search(r"(?m)^HEALTHCHECK CMD (.*)", dockerfile)[1]
    _, *of_compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["web"]["healthcheck"]["test"]

    def statuses(port):
        environment = {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "GRADER_PORT": port,
            "http_proxy": f"http://127.0.0.1:{free_port()}",  # Nothing listens there.
        }
        commands = [["sh", "-c", of_image], [word.replace("8000", port) for word in of_compose]]
        return [subprocess.run(command, env=environment, capture_output=True).returncode for command in commands]

    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as server:
        assert statuses(server.url.rpartition(":")[2]) == [0, 0]
    assert statuses(str(free_port())) == [1, 1]
