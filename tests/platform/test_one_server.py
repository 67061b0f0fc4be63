"""A data folder has one server at a time, and knows where it is."""

import pytest

from tests.processes import GRADER_WITH_SHORTCUTS, run_grader
from tests.remote import Remote
from tests.support import serving

pytestmark = pytest.mark.not_quick


def run(*arguments):
    return run_grader(*arguments, "--lang", "en", timeout=60)


def test_a_second_server_is_refused_with_the_address_of_the_first_until_that_one_is_killed(tmp_path):
    (tmp_path / "shortcut").symlink_to(tmp_path / "data")
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as first:
        same_port = first.url.rpartition(":")[2]
        for folder, port in [("data", same_port), ("shortcut", 0)]:
            second = run("serve", "--data", tmp_path / folder, "--port", port)
            assert second.returncode == 2
            assert "already running" in second.stderr
            assert f"Its address: {first.url}\n" in second.stderr
        assert "Create the account" in Remote(first.url).get(first.link)  # A start would have voided this link.
        first.process.kill()
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as third:
        assert "ok" in Remote(third.url).get("/healthz")


def test_servers_on_postgresql_may_share_the_folder_of_their_secret(tmp_path, postgres):
    options = ["--database", postgres.new_database()]
    with (
        serving(tmp_path, *options, command=GRADER_WITH_SHORTCUTS) as first,
        serving(tmp_path, *options, command=GRADER_WITH_SHORTCUTS) as second,
    ):
        assert "ok" in Remote(first.url).get("/healthz")
        assert "ok" in Remote(second.url).get("/healthz")


def test_recover_gives_a_link_to_the_last_address_of_the_server(tmp_path):
    with serving(tmp_path, command=GRADER_WITH_SHORTCUTS) as server:
        Remote(server.url).enter(server.link, "Odile")
    recover = ["recover", "odile", "--data", tmp_path / "data"]
    assert f" {server.url}/welcome/" in run(*recover).stdout
    assert " https://grader.example/welcome/" in run(*recover, "--url", "https://grader.example").stdout
