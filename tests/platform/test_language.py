"""The language of the commands. Windows is played by a stand-in for its one system call."""

import ctypes
import sys
from types import SimpleNamespace

import pytest

from grader import i18n

FRANCE, CANADA, BRITAIN = 0x040C, 0x0C0C, 0x0809


@pytest.mark.parametrize(
    ("display_language", "variable", "language"),
    [(FRANCE, "", "fr"), (CANADA, "", "fr"), (BRITAIN, "", "en"), (FRANCE, "en_GB.UTF-8", "en")],
)
def test_windows_follows_its_display_language_unless_lang_is_set(monkeypatch, display_language, variable, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: display_language)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
            windows.setenv(name, variable)
        chosen = i18n.terminal_language()
    assert chosen == language
