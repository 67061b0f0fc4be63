"""The services of hosting/compose.yaml, run as processes with their own commands, settings and Caddyfile."""

import contextlib
import http.client
import json
import os
import re
import shlex
import shutil
import ssl
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import yaml

from tests.remote import Remote
from tests.services import Service, free_port
from tests.support import PASSWORD, ROOT, bundled, missing, run, until

HOSTING = ROOT / "hosting"
SERVICES = yaml.safe_load((HOSTING / "compose.yaml").read_text())["services"]
# These keep Caddy on loopback, away from any public authority and out of the system's trust store.
LOCAL_OPTIONS = "default_bind 127.0.0.1\nlocal_certs\nskip_install_trust\nhttp_port {http}\nhttps_port {https}\n"
CLIENT = "127.0.0.77"
# The site shows no client its address, so this stands behind Caddy in its place, on the site's own HTTP server.
ECHO = """
import os, socket
import click, flask
from grader.cli.options import trusted_proxy_option
from grader.web.server import http_server

app = flask.Flask("echo")
app.post("/")(lambda: [flask.request.remote_addr, len(flask.request.get_data())])

@click.command()
@trusted_proxy_option
def serve(trusted_proxy):
    http_server(app, socket.create_server(("127.0.0.1", int(os.environ["GRADER_PORT"]))), trusted_proxy)()

serve()
"""


class Machine:
    """Stands for Docker. Only addresses, ports and the folders of volumes are replaced."""

    def __init__(self, folder):
        self.folder = folder
        self.site_port, self.http_port, self.https_port = free_port(), free_port(), free_port()
        self.url = f"https://localhost:{self.https_port}"
        self.authority = folder / "proxy/data/caddy/pki/authorities/local/root.crt"

    def local(self, service, text):
        text = re.sub(r"\$\{DOMAIN:\?[^}]*\}", f"localhost:{self.https_port}", text)
        text = re.sub(r"\$\{\w+-\}", "", text)
        text = text.replace("0.0.0.0", "127.0.0.1").replace("site:", "127.0.0.1:")
        text = re.sub(r"(^|(?<=:))8000\b", str(self.site_port), text)
        return re.sub(r"^/(?=data|backups|config|etc/caddy)", f"{self.folder / service}/", text)

    def options(self, service):
        (self.folder / service).mkdir(parents=True, exist_ok=True)
        environment = {name: self.local(service, value) for name, value in SERVICES[service]["environment"].items()}
        environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
        environment["HOME"] = str(self.folder / service)
        return {"env": environment, "cwd": self.folder / service}

    def command(self, service, words=None):
        return [self.local(service, word) for word in words or SERVICES[service]["command"]]

    def site(self, command=None):
        options = self.options("site")
        is_up = Remote(f"http://127.0.0.1:{self.site_port}").fetch
        return Service(command or self.command("site"), self.folder / "site.log", lambda: is_up("/healthz"), **options)

    def proxy(self, waits_for_site=True):
        if not shutil.which("caddy"):
            missing("Caddy is not installed")
        options = self.options("proxy")
        text = self.local("proxy", (HOSTING / "Caddyfile").read_text())
        text = text.replace("\n{\n", "\n{\n" + LOCAL_OPTIONS.format(http=self.http_port, https=self.https_port), 1)
        if not waits_for_site:
            text = re.sub("lb_try_duration .*", "", text)
        caddyfile = Path(self.local("proxy", SERVICES["proxy"]["volumes"][0].split(":")[1]))
        caddyfile.parent.mkdir(parents=True, exist_ok=True)
        caddyfile.write_text(text)

        settings = json.loads(run("caddy", "adapt", "--config", caddyfile, **options))
        [server] = settings["apps"]["http"]["servers"].values()
        assert server["listen"] == [f"127.0.0.1:{self.https_port}"]
        assert all(
            policy["issuers"] == [{"module": "internal"}]
            for policy in settings["apps"]["tls"]["automation"]["policies"]
        )
        assert settings["apps"]["pki"]["certificate_authorities"]["local"]["install_trust"] is False
        assert settings["admin"]["disabled"]
        return Service(self.command("proxy"), self.folder / "proxy.log", self._has_certificate, **options)

    def _has_certificate(self):
        with contextlib.closing(self._connection()) as connection:
            connection.connect()
        return True

    def _trust(self):
        return ssl.create_default_context(cafile=self.authority)

    def _connection(self):
        return http.client.HTTPSConnection(
            "localhost", self.https_port, context=self._trust(), source_address=(CLIENT, 0), timeout=60
        )

    def send(self, method, path, body=None, headers=None):
        """Return the response and its body. The request comes from the address `CLIENT`."""
        with contextlib.closing(self._connection()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response, response.read()

    def browser(self):
        remote = Remote(self.url)
        remote.opener = urllib.request.build_opener(
            urllib.request.HTTPCookieProcessor(),
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(context=self._trust()),
        )
        return remote


def restore_commands_of_the_manual(backup):
    lines = re.findall(
        r"(?m)^docker compose run .* site (grader restore [^<\n]*)", (ROOT / "docs/hosting.md").read_text()
    )
    return [shlex.split(re.sub(r"grader-nightly-\S+", backup.name, line)) for line in lines]


@pytest.mark.not_quick
def test_the_services_give_a_site_over_https_whose_nightly_backup_is_restored(tmp_path):
    machine = Machine(tmp_path / "rented")
    with machine.proxy() as proxy, ThreadPoolExecutor() as pool:
        with machine.site() as site:
            link = re.search(r"https://\S+/welcome/\S+", site.log.read_text())[0]
            owner = machine.browser()
            owner.enter(link, "Odile")
            owner.post("/classes", name="Before the night")
            answer = owner.submit("tasser", bundled("tasser").solution)
            while answer["pending"]:
                answer = json.loads(owner.get(answer["pending"]))
            assert "Every case passes." in answer["result"]
            assert "default-src 'none'" in machine.send("GET", "/login")[0].headers["Content-Security-Policy"]

        early_request = pool.submit(machine.send, "GET", "/healthz")
        with machine.site():  # It was off during the night.
            assert early_request.result()[0].status == 200
            until(lambda: "Last backup" in owner.get("/site"))
            owner.post("/classes", name="After the night")
        [backup] = (machine.folder / "site/backups").glob("grader-nightly-*")
        in_place, from_input = restore_commands_of_the_manual(backup)
        run(*machine.command("site", in_place), **machine.options("site"))
        with machine.site():
            assert set(re.findall(r"(Before|After) the night", owner.get("/"))) == {"Before"}
        assert "Traceback" not in site.log.read_text() + proxy.log.read_text()

    new_machine = Machine(tmp_path / "new")
    with backup.open("rb") as stream:
        run(*new_machine.command("site", from_input), stdin=stream, **new_machine.options("site"))
    with new_machine.proxy(), new_machine.site():
        assert "Before the night" in new_machine.browser().post("/login", username="odile", password=PASSWORD)


@pytest.mark.not_quick
def test_caddy_passes_on_the_true_address_and_large_bodies_and_keeps_no_address(tmp_path):
    machine = Machine(tmp_path)
    forged = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2", "Forwarded": "for=192.0.2.3"}
    with machine.proxy(waits_for_site=False) as proxy:
        sockets = psutil.Process(proxy.process.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
        with machine.site([sys.executable, "-c", ECHO]):
            response, body = machine.send("POST", "/", bytes(17 * 1024 * 1024), forged)
        assert json.loads(body) == [CLIENT, 17 * 1024 * 1024]
        assert not {"Content-Security-Policy", "X-Frame-Options", "Strict-Transport-Security"} & set(response.headers)

        response, body = machine.send("GET", "/welcome/a-secret")
        assert response.status == 502
        assert "Réessayez" in body.decode()
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", machine.http_port, 60, (CLIENT, 0))) as plain:
            plain.request("GET", "/login", headers={"Host": "localhost"})
            assert plain.getresponse().headers["Location"].startswith("https://localhost")
    assert "certificate obtained" in proxy.log.read_text()
    for file in filter(Path.is_file, [proxy.log, *(tmp_path / "proxy").rglob("*")]):
        assert not re.search(f"{CLIENT}|a-secret", file.read_text()), file


def test_only_the_proxy_is_published_and_the_image_can_write_to_its_volumes():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    for service in SERVICES.values():
        assert (service["restart"], service["read_only"], service["cap_drop"]) == ("unless-stopped", True, ["ALL"])
    site = SERVICES["site"]
    mounted = {volume.partition(":")[2] for volume in site["volumes"]}
    assert mounted == {site["environment"]["GRADER_DATA"], site["environment"]["GRADER_BACKUPS"]}
    owned = re.search(r"install -d -o grader -m 700 (.*)", (ROOT / "Dockerfile").read_text())[1]
    assert mounted == set(owned.split())
