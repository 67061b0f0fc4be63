"""Makes the fixtures in af4740b/, with that release alone. See the README there.

python -m tests.release.make CHECKOUT            records the answers again, from the data that is kept
python -m tests.release.make CHECKOUT --data     makes the data anew first
"""

import argparse
import contextlib
import json
import shutil
import sqlite3
import tempfile
from pathlib import Path

from tests.release.story import Release, Story
from tests.release.visit import Visit, grade_with_the_command
from tests.support import run, serving

FIXTURES = Path(__file__).with_name("af4740b")


def write_json(name, content):
    (FIXTURES / name).write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", "utf-8")


def make_data(release, folder):
    write_json("facts.json", Story(release, folder).play())
    release.run("backup", folder / "backup.sqlite3", "--data", folder / "data")
    with contextlib.closing(sqlite3.connect(folder / "data/grader.sqlite3")) as connection:
        is_busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()  # So that one file holds it all.
        assert not is_busy
    shutil.copyfile(folder / "backup.sqlite3", FIXTURES / "backup.sqlite3")
    shutil.copyfile(folder / "data/grader.sqlite3", FIXTURES / "grader.sqlite3")
    shutil.rmtree(FIXTURES / "exercises", ignore_errors=True)
    shutil.copytree(folder / "exercises", FIXTURES / "exercises")


def answers_on(day, release, folder):
    """Return what the release answers on that day, from a copy of the data."""
    (folder / "data").mkdir(parents=True)
    shutil.copy(FIXTURES / "grader.sqlite3", folder / "data")
    facts = json.loads((FIXTURES / "facts.json").read_text("utf-8"))
    release.set_clock(day)
    options = {"command": release.command, "env": release.environment}
    with serving(folder, "--exercises", FIXTURES / "exercises", **options) as server:
        return Visit(server.url, facts, is_recording=True).everything()


def record(release, folder):
    answers = answers_on("2025-01-15T12:00", release, folder / "soon")
    assert answers == answers_on("2090-07-15T03:00", release, folder / "later"), "An answer depends on the date."
    write_json("site.json", answers)
    exercises = FIXTURES / "exercises"
    write_json("grade.json", grade_with_the_command(release.command, exercises, folder, env=release.environment))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("checkout", type=Path, help="a checkout of af4740b, installed in its .venv")
    parser.add_argument("--data", action="store_true")
    options = parser.parse_args()
    checkout = options.checkout.resolve()
    assert run("git", "-C", checkout, "rev-parse", "HEAD").startswith(FIXTURES.name), "This is another version."
    assert not run("git", "-C", checkout, "status", "--porcelain", "--untracked-files=no"), "It has been edited."
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        release = Release(checkout, folder)
        if options.data:
            make_data(release, folder)
        record(release, folder)


if __name__ == "__main__":
    main()
