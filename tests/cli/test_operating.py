import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from sqlalchemy import text

from grader.store import database
from grader.store.work import Submission
from tests.district import District, call, enrol
from tests.remote import Remote
from tests.services import Service, free_port, redis_server
from tests.support import DOUBLE, PASSWORD, ROOT, bundled, missing, until

COMPOSE = ROOT / "docker-compose.yml"
SERVICES = yaml.safe_load(COMPOSE.read_text())["services"]


def test_metrics_need_their_token_and_the_log_holds_no_code_or_password(tmp_path, database_url):
    with District(tmp_path, 1, database_url) as district:
        web = district.start_web(env=os.environ | {"GRADER_METRICS_TOKEN": "sesame"})
        district.submit(district.students[0], DOUBLE, wait=10)
        assert [call(district.url + "/metrics", token)[0] for token in ("", district.teacher)] == [401, 401]
        figures = call(district.url + "/metrics", "sesame")[1]
        assert 'grader_request_seconds_count{status="201",view="api.submit"} 1.0' in figures
        assert 'grader_pending{table="submissions"} 0.0' in figures
        with district.store.begin() as db:  # PostgreSQL's message then quotes the row.
            db.execute(text("ALTER TABLE drafts ADD COLUMN refusing integer CHECK (length(code) < 50)"))
        assert district.submit(district.students[0], "# my secret program" + " " * 50)[0] == 500
        Remote(district.url).post("/login", username="s.0", password=PASSWORD)
    log = web.log.read_text()
    assert "IntegrityError" in log
    assert not any(each in log for each in ("secret program", PASSWORD, district.students[0]))


@pytest.mark.parametrize("apart", [False, True], ids=["embedded", "celery"])
def test_a_clean_shutdown_finishes_short_work_and_gives_back_the_rest(tmp_path, postgres, apart):
    with contextlib.ExitStack() as stack:
        addresses = (postgres.new_database(), stack.enter_context(redis_server(tmp_path)).url) if apart else ()
        district = stack.enter_context(District(tmp_path, 2, *addresses))
        prompt = tmp_path / "mine/double/prompt.md"
        prompt.write_text("---\nlimits: {time: 8}\n---\n# Double")
        web = district.start_web()
        assert call(district.url + "/readyz")[0] == (503 if apart else 200)
        worker = district.start_worker() if apart else web
        for token, seconds in zip(district.students, (2, 14), strict=True):
            district.submit(token, f"import time\ntime.sleep({seconds})\n{DOUBLE}")
        until(lambda: district.rows(Submission.lane, Submission.tries) == [("slow", 1)] * 2)
        worker.process.terminate()
        assert worker.process.wait(30) == 0, worker.log.read_text()
        assert district.rows(Submission.state, Submission.tries, Submission.owner) == [
            ("done", 1, None),
            ("pending", 0, None),
        ]


def test_compose_gives_no_privilege_no_secret_and_no_way_out_to_workers():
    networks = yaml.safe_load(COMPOSE.read_text())["networks"]
    for name, service in SERVICES.items():
        assert (service["cap_drop"], service["read_only"]) == (["ALL"], True)
        assert not service.keys() & {"privileged", "cap_add", "network_mode", "pid"} and "healthcheck" in service
        assert all(re.match(r"\w+:/", each) for each in service.get("volumes", ()))
        assert all(networks[each] for each in service["networks"]) == ("ports" not in service) == (name != "web")
        secrets = [value for key, value in service.get("environment", {}).items() if re.search("PASSWORD|TOKEN", key)]
        assert all(re.fullmatch(r"\$\{\w+-\}", each) for each in secrets)


def test_compose_accepts_the_files():
    is_plugin = (
        shutil.which("docker") and not subprocess.run(["docker", "compose", "version"], capture_output=True).returncode
    )
    if not is_plugin and not shutil.which("docker-compose"):
        missing("Docker Compose is not installed")
    compose = ["docker", "compose"] if is_plugin else ["docker-compose"]
    subprocess.run([*compose, "-f", COMPOSE, "config", "--quiet"], check=True)
    check_hosting = [*compose, "-f", ROOT / "hosting/compose.yaml", "config", "--quiet"]
    subprocess.run(check_hosting, check=True, env=os.environ | {"DOMAIN": "grader.example.org"})
    without_domain = subprocess.run(check_hosting, capture_output=True, text=True, env=os.environ | {"DOMAIN": ""})
    assert without_domain.returncode
    assert "in the file .env" in without_domain.stderr


def test_the_services_own_commands_and_settings_work_as_processes(tmp_path, postgres):
    """Only addresses and folders are replaced. Each process has its own folder, so that they can share no file."""
    address, port = postgres.new_database(), str(free_port())

    def local(value):
        value = re.sub(r"\$\{\w+:?-([^}]*)\}", r"\1", value)
        value = value.replace("postgresql://grader@database:5432/grader", address).replace("8000", port)
        value = value.replace("redis://broker:6379/0", redis.url).replace("0.0.0.0", "127.0.0.1")
        return re.sub(r"(?<![\w/])/(data|tmp/alive)\b", lambda found: str(tmp_path / Path(found[1]).name), value)

    def process(name):
        (tmp_path / name).mkdir(exist_ok=True)
        environment = {key: local(value) for key, value in SERVICES[name]["environment"].items()}
        environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
        return [local(each) for each in SERVICES[name]["command"]], {"env": environment, "cwd": tmp_path / name}

    def is_healthy(name):
        kind, *test = map(local, SERVICES[name]["healthcheck"]["test"])
        return not subprocess.run(test, shell=kind == "CMD-SHELL", capture_output=True, **process(name)[1]).returncode

    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(redis_server(tmp_path))
        command, options = process("migrate")
        subprocess.run(command, check=True, **options)
        for name in ("web", "worker"):
            command, options = process(name)
            assert not is_healthy(name)
            stack.enter_context(
                Service(command, tmp_path / f"{name}.log", lambda name=name: is_healthy(name), **options)
            )
        url = f"http://127.0.0.1:{port}"
        token, _ = enrol(stack.enter_context(database.opened(tmp_path, address)), 0)
        assert call(url + "/readyz")[0] == 200
        teacher = Remote(url)
        teacher.post("/login", username="invented.teacher", password=PASSWORD)
        teacher.post("/library", action="copy", slug="tasser")
        teacher.post("/library/1", action="publish")
        until(lambda: "Try it as a student" in teacher.get("/library/1"))
        body = {"code": bundled("tasser").solution}
        _, answer = call(url + "/api/v1/exercises/tasser~1/submissions", token, body)
        assert until(lambda: call(f"{url}/api/v1/submissions/{answer['id']}?wait=5", token)[1]["verdict"]) == "passed"
    assert "Traceback" not in (tmp_path / "worker.log").read_text() + (tmp_path / "web.log").read_text()
