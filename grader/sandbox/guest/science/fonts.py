"""Keeps matplotlib's own fonts in memory, since a child can open no real file."""

import os
import types
from pathlib import Path

import matplotlib
from matplotlib import _mathtext, font_manager

from grader.sandbox.guest import files


def prepare() -> None:
    for font in Path(matplotlib.get_data_path(), "fonts", "ttf").glob("*.ttf"):
        files.library_files[str(font)] = font.read_bytes()
    # matplotlib checks that a font's file is still there, and would otherwise search the whole disk for fonts.
    paths = _copy_of(os.path, isfile=_is_font, exists=_is_font, realpath=os.fspath)
    for module in (font_manager, _mathtext):
        vars(module)["os"] = _copy_of(os, path=paths)


def _is_font(path: object) -> bool:
    return str(path) in files.library_files


def _copy_of(module: types.ModuleType, **replacements: object) -> types.SimpleNamespace:
    return types.SimpleNamespace(**(vars(module) | replacements))
