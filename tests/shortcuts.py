"""Two savings for tests alone: a cheap password hash, and templates that are compiled once a run.

Run as a script, this file is the `grader` command with both.
"""

import os

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from grader.classroom.people import accounts

CHEAP_HASH = "scrypt:128:1:1"  # Still scrypt, so that a test that looks for a leaked hash finds this one too.
REAL_HASH = accounts.HASH_METHOD
TEMPLATE_CACHE_VARIABLE = "TESTS_TEMPLATE_CACHE"


def take_shortcuts():
    accounts.HASH_METHOD = CHEAP_HASH
    if folder := os.environ.get(TEMPLATE_CACHE_VARIABLE):
        Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}


if __name__ == "__main__":
    from grader.cli.main import main

    take_shortcuts()
    main(prog_name="grader")
