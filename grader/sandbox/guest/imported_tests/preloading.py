"""Loads pytest and unittest, and starts the session that each child inherits."""

import builtins
import contextlib
import importlib
import io
import sys
import types

from grader.sandbox.guest import files
from grader.sandbox.guest.imported_tests import suite
from grader.sandbox.guest.imported_tests.ledger import compile_test

# What tests import besides the modules that students may, and what pytest imports on first use.
_FOR_TESTS = (
    "ast asyncio dis gc getpass importlib.machinery importlib.metadata importlib.resources importlib.util inspect "
    "packaging.version pickle pkgutil platform runpy secrets signal subprocess tokenize traceback types unittest._log "
    "unittest.async_case uuid weakref"
).split()  # fmt: skip

# These tests mean nothing. Running them has pytest load and warm up the parts of itself that most tests use.
COMMON_TESTS = """
import logging, unittest, warnings, pytest
from unittest import mock

@pytest.fixture
def numbers():
    yield [1, 2]

@pytest.mark.parametrize("n", [1, "two"])
def test_common(n, numbers, capsys, monkeypatch):
    with pytest.raises(ValueError, match="int"), mock.patch("builtins.input", return_value=n):
        int("x")
    assert numbers == [1, pytest.approx(2)]

class Case(unittest.TestCase):
    def test_common(self):
        with self.subTest(1):
            self.assertEqual([1], [1])
"""
_RARER_TESTS = """
@pytest.mark.skipif("False", reason="")
def test_rare(tmp_path, tmpdir, caplog, recwarn):
    (tmp_path / "a").write_text("a")
    logging.warning("a")
    warnings.warn("a")
    assert 1 == 2
"""


def prepare() -> None:
    """Load the test tools. The tests get a `unittest` of their own, which no program can reach and so patch."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "unittest"]:
        del sys.modules[name]
    sys.modules["mock"] = importlib.import_module("unittest.mock")  # Many tests import it under its former name.
    for name in _FOR_TESTS:
        importlib.import_module(name)

    from grader.sandbox.guest.imported_tests import noted_methods
    from grader.sandbox.guest.imported_tests.session import PytestSession

    noted_methods.install()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        files.Files({})
        warm_up_session = PytestSession()
        module = types.ModuleType("warm_up")
        vars(module).update(suite.TEST_GLOBALS, __builtins__=builtins)
        exec(compile_test(COMMON_TESTS + _RARER_TESTS, "warm_up.py"), vars(module))
        for test in warm_up_session.collect(module).values():
            warm_up_session.run(test)
        warm_up_session.close()
        files.Files({})
        suite.Suite.session = PytestSession()
    files.restore_real_functions()
