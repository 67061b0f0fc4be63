import contextlib
import functools
import textwrap

import pytest
from hypothesis import settings

from grader.authoring.check import Checker
from grader.grading.engine import Engine
from grader.sandbox import start
from tests.school import opened_school
from tests.services import postgres_server
from tests.support import make_exercise

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")

pytest_plugins = ["pytester"]


@pytest.fixture(scope="session")
def started():
    """Gives the engine of a kind of sandbox, which starts at its first use."""
    with contextlib.ExitStack() as stack:

        @functools.cache
        def engine_of(kind, hash_seed=start.HASH_SEED):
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


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    return request.getfixturevalue("postgres").new_database() if request.param == "postgresql" else None


@pytest.fixture
def school(engine, tmp_path, database_url):
    with opened_school(engine, tmp_path, database_url) as opened:
        yield opened
