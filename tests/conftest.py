import contextlib
import functools
import gc
import os
import textwrap

import pytest
from hypothesis import settings

from grader.authoring.check import Checker
from grader.grading.engine import Engine
from grader.sandbox import start
from tests import shortcuts
from tests.processes import TEMPLATE_CACHE_VARIABLE
from tests.school import opened_school
from tests.services import postgres_server
from tests.shortcuts import prepare_data
from tests.support import build_wasi, make_exercise

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

gc.set_threshold(50_000)  # By default, Python searches for cycles after every 700 new objects.

pytest_plugins = ["pytester", "tests.suites"]


@pytest.fixture(scope="session", autouse=True)
def _shortcuts(tmp_path_factory):
    template_cache = tmp_path_factory.mktemp("templates")
    os.environ[TEMPLATE_CACHE_VARIABLE] = str(template_cache)
    shortcuts.take_shortcuts(template_cache)


@pytest.fixture(scope="session")
def started():
    """Gives the engine of a kind of sandbox, which starts at its first use."""
    with contextlib.ExitStack() as stack:

        @functools.cache
        def engine_of(kind, hash_seed=start.HASH_SEED):
            if kind == "wasi":
                build_wasi(hash_seed)
            return Engine(stack.enter_context(contextlib.closing(start.start(kind, 2, hash_seed))))

        yield engine_of


@pytest.fixture
def kind():
    """`BOTH_SANDBOXES` replaces it."""
    return "native"


@pytest.fixture
def engine(started, kind):
    return started(kind)


@pytest.fixture
def sandbox(engine):
    return engine.sandbox


@pytest.fixture
def grade(engine):
    """Grades `code` against a small exercise; by default, doubling a number."""
    return lambda code, *args, **kwargs: engine.grade(make_exercise(*args, **kwargs), textwrap.dedent(code))


@pytest.fixture
def checks(started, kind):
    return Checker(started(kind), started(kind, start.HASH_SEED + 1).sandbox, workers=2)


@pytest.fixture(scope="session")
def postgres():
    with postgres_server("fsync=off") as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres, tmp_path_factory):
    address = postgres.new_database()
    shortcuts.prepare_for_schools(tmp_path_factory.mktemp("template"), address)
    return address


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    """Gives None for SQLite, or a new PostgreSQL database. It is empty, unless the test has a `school`."""
    if request.param == "sqlite":
        return None
    template = request.getfixturevalue("postgres_template") if "school" in request.fixturenames else None
    return request.getfixturevalue("postgres").new_database(copy_of=template)


@pytest.fixture
def school(engine, tmp_path, database_url):
    if not database_url:
        prepare_data(tmp_path / "data")
    with opened_school(engine, tmp_path, database_url) as opened:
        yield opened
