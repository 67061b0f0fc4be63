"""Savings for tests alone: a cheap password hash, and templates and a course that are read once a run.

Run as a script, this file is the `grader` command with all three.
"""

import functools
import os

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from grader.classroom.library.cards import Card
from grader.classroom.people import accounts
from grader.exercise import chapters, folders

CHEAP_HASH = "scrypt:128:1:1"  # Still scrypt, so that a test that looks for a leaked hash finds this one too.
REAL_HASH = accounts.HASH_METHOD
TEMPLATE_CACHE_VARIABLE = "TESTS_TEMPLATE_CACHE"


def once_for_the_course(read):
    course, remembered = folders.BUNDLED, functools.cache(read)
    return lambda folder: remembered(folder) if course in (folder, folder.parent) else read(folder)


def take_shortcuts():
    folders.load, chapters.read = once_for_the_course(folders.load), once_for_the_course(chapters.read)
    Card.of = staticmethod(functools.lru_cache(200)(Card.of))
    accounts.HASH_METHOD = CHEAP_HASH
    if folder := os.environ.get(TEMPLATE_CACHE_VARIABLE):
        Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}


if __name__ == "__main__":
    from grader.cli.main import main

    take_shortcuts()
    main(prog_name="grader")
