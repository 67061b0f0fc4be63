"""`grader start`, for a teacher's laptop."""

import contextlib
import os
import pty
import re
import socket
import subprocess

import ifaddr
import pytest
import segno

from grader.cli import network
from grader.cli.main import start
from tests.cli.noting_browser import browser_that_notes_pages
from tests.processes import GRADER, GRADER_WITH_SHORTCUTS, run_grader
from tests.remote import Remote
from tests.services import Service, free_port
from tests.shortcuts import prepare_data

# Whether the upper half and the lower half of each character are dark, on a black background.
HALVES = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}


def on_a_terminal(command, environment):
    """Return what a command that ends by itself writes on a terminal."""
    ours, theirs = pty.openpty()
    written = b""
    with subprocess.Popen(command, stdout=theirs, env=environment) as process, os.fdopen(ours, "rb", 0) as terminal:
        os.close(theirs)
        with contextlib.suppress(OSError):  # That is how Linux says that the other end is closed.
            while chunk := terminal.read(4096):
                written += chunk
    assert process.returncode == 0
    return written.decode()


def squares_in(output):
    lines = re.findall("\x1b\\[97;40m([ ▀▄█]+)", output)  # White on black, whatever the terminal's own colours.
    return [tuple(HALVES[character][half] for character in line) for line in lines for half in (0, 1)]


@pytest.mark.not_quick
def test_it_opens_the_browser_and_a_second_run_leads_to_the_first(tmp_path):
    prepare_data(tmp_path / "data")
    environment, opened_pages = browser_that_notes_pages(tmp_path)
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    again = ["start", "--data", tmp_path / "data", "--host", "127.0.0.1", "--lang", "en"]
    command = [*GRADER_WITH_SHORTCUTS, *again, "--port", port, "--url", url]
    with Service(command, tmp_path / "log", opened_pages, env=environment) as first:
        assert "Create your teacher" in Remote(url).get(opened_pages()[0])
        assert "█" not in first.log.read_text()

        second = run_grader(*again, env=environment)
        assert second.returncode == 0
        assert "already running" in second.stdout
        assert "Your classes" in Remote(url).enter(opened_pages()[1], "Odile")

        output = on_a_terminal([*GRADER, *again], environment | {"TERM": "xterm"})
        assert opened_pages()[2:] == [url]
        assert squares_in(output)[:-1] == list(segno.make_qr(url).matrix_iter())

        run_grader(*again, "--no-browser", env=environment)
        assert len(opened_pages()) == 3
    assert first.process.returncode == 0


def test_it_passes_over_a_port_that_is_taken(monkeypatch):
    spare_port = free_port()
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        monkeypatch.setattr(network, "_USUAL_PORT", other_program.getsockname()[1])
        monkeypatch.setattr(network, "_SPARE_PORTS", [spare_port])
        with network.listen_on_a_usual_port("127.0.0.1") as listener:
            assert listener.getsockname()[1] == spare_port


@pytest.mark.parametrize("virtual", ["docker0", "utun3", "VirtualBox Host-Only Ethernet Adapter"])
def test_it_is_open_to_the_classroom_whose_network_comes_before_a_virtual_one(monkeypatch, virtual):
    hosts = {"lo": "127.0.0.1", virtual: "198.51.100.1", "Intel(R) Wi-Fi 6": "192.0.2.7"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(host, 24, name)]) for name, host in hosts.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    with socket.socket() as unused:  # It never listens.
        unused.bind((start.make_context("start", []).params["host"], 0))
        addresses = network.addresses_of(unused, None, virtual_networks_last=True)
    assert [address.split(":")[1] for address in addresses.for_others] == ["//192.0.2.7", "//198.51.100.1"]
