"""A browser for tests of `grader start`, which only notes the pages that it is asked to open."""

import os


def browser_that_notes_pages(folder):
    """Return an environment that has this browser, and a function that gives the pages so far."""
    program, pages = folder / "browser", folder / "opened-pages"
    pages.touch()
    program.write_text(f'#!/bin/sh\necho "$1" >> "{pages}"\n')
    program.chmod(0o700)
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    return environment | {"BROWSER": str(program)}, lambda: pages.read_text().split()
