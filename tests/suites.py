"""A pytest plugin that divides the tests between `make quick`, `make test` and `make long`."""

import os

import pytest

MAX_WORKERS = 8
SLOW_FIXTURES = {"chromium", "live_school", "postgres"}
SLOW_FILES = ("tests/cli/test_serve.py", "tests/cli/test_operating.py")  # Each of their tests starts a real server.
# These test the school's rules more than its SQL, so their second run, on PostgreSQL, is in the long suite.
RULE_FILES = (
    "tests/sign_on/",
    "tests/web/test_accounts.py",
    "tests/web/test_assignments.py",
    "tests/web/test_changing_work.py",
    "tests/web/test_chapters.py",
    "tests/web/test_class_lists.py",
    "tests/web/test_classes.py",
    "tests/web/test_copies.py",
    "tests/web/test_drafts.py",
    "tests/web/test_following_progress.py",
    "tests/web/test_library.py",
    "tests/web/test_live.py",
    "tests/web/test_scratch.py",
    "tests/web/test_sharing.py",
    "tests/web/test_what_counts.py",
    "tests/web/test_whole_year.py",
    "tests/web/test_year_plan.py",
)


def pytest_addoption(parser):
    parser.addoption("--suite", choices=["quick", "test", "long"], help="the tests of one `make` command")


def suites_of(test):
    """Returns the suites that run a test."""
    if test.get_closest_marker("long"):
        return {"long"}
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    # Most tests run on both databases or in both sandboxes. The inner loop keeps SQLite and the native sandbox.
    is_on_postgresql = parameters.get("database_url") == "postgresql"
    if is_on_postgresql and test.nodeid.startswith(RULE_FILES):
        return {"long"}
    is_second_choice = is_on_postgresql or parameters.get("kind") == "wasi"
    starts_a_server = SLOW_FIXTURES & set(test.fixturenames) or test.nodeid.startswith(SLOW_FILES)
    if is_second_choice or starts_a_server or test.get_closest_marker("not_quick"):
        return {"test"}
    return {"quick", "test"}


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Keeps the suite's tests. If a path or `-k` chose only tests of other suites, those are what was asked for."""
    suite = config.getoption("--suite")
    in_suite = [test for test in items if suite in suites_of(test)]
    if in_suite:
        config.hook.pytest_deselected(items=[test for test in items if suite not in suites_of(test)])
        items[:] = in_suite


def pytest_xdist_auto_num_workers():
    """Gives `-n auto` the cores that this process may use, where xdist would count the machine's physical ones."""
    return min(len(os.sched_getaffinity(0)), MAX_WORKERS)
