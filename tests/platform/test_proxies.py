"""The site behind a proxy that does HTTPS, and on a machine that reaches the web through one."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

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
