"""Savings for tests alone: a cheap password hash, and whatever each school would compute again with the same result."""

import functools
import gc
import shutil
import tempfile
from pathlib import Path

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from sqlalchemy import Engine, event
from werkzeug.routing import Rule

from grader.classroom.library.cards import Card
from grader.classroom.library.catalogue import Catalogue
from grader.classroom.people import accounts
from grader.exercise import chapters, folders
from grader.store import database

CHEAP_HASH = "scrypt:128:1:1"  # Still scrypt, so that a test that looks for a leaked hash finds this one too.
REAL_HASH = accounts.HASH_METHOD


def prepare_for_schools(folder, address=None):
    """Migrates a database and stores the bundled exercises in it."""
    with database.opened(folder, address) as store:
        Catalogue(store, [folders.BUNDLED]).read_folders()


@functools.cache
def _prepared_data():
    """Returns a temporary data folder with no account in it, which lasts as long as this process."""
    prepared = tempfile.TemporaryDirectory(prefix="grader-tests-")
    prepare_for_schools(Path(prepared.name, "data"))
    return prepared


def prepare_data(folder):
    """Gives a new data folder the database that a first start would make, which is quicker to copy."""
    if not folder.exists():
        shutil.copytree(Path(_prepared_data().name, "data"), folder)


def _once_for_the_course(read):
    course, remembered = folders.BUNDLED, functools.cache(read)
    return lambda folder: remembered(folder) if course in (folder, folder.parent) else read(folder)


def _read_the_course_once():
    folders.load = _once_for_the_course(folders.load)
    chapters.read = _once_for_the_course(chapters.read)
    Card.of = staticmethod(functools.lru_cache(200)(Card.of))


class _CompiledStatements(dict):
    """SQLAlchemy's cache, for all engines. A key starts with an engine's own dialect, and this keeps its name."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def _compile_each_statement_once():
    statements = _CompiledStatements()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=statements))


def _compile_each_route_once():
    """Werkzeug compiles two functions for each route of each app. They depend only on its pattern and its defaults."""
    compile_builder, builders = Rule._compile_builder, {}

    def remembered_builder(rule, append_unknown):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    Rule._compile_builder = remembered_builder


def take_shortcuts(template_cache):
    """`template_cache` is a folder, in which the processes of one run share their compiled templates."""
    accounts.HASH_METHOD = CHEAP_HASH
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(str(template_cache))}
    _read_the_course_once()
    _compile_each_statement_once()
    _compile_each_route_once()
    gc.freeze()  # Or each search for cycles would go through every module and every collected test.
