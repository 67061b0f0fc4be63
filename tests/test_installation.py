"""The product as a user installs it: outside the checkout, with only the dependencies that it declares."""

import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from grader.authoring import scaffold
from grader.exercise import folders
from tests.processes import GRADER
from tests.remote import Remote
from tests.support import ROOT, bundled, missing, run, serving

NOBODY = 65534


def copy_source(target):
    for name in ("grader", "exercises", "reference", "docs/guide"):
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, target)


def wheel(source):
    run(sys.executable, "-m", "build", source)  # By way of the source archive, so that it is tried too.
    return next(source.glob("dist/*.whl"))


def git_url(source):
    if not shutil.which("git"):
        missing("git is not installed")
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"]):
        run(*git, *command)
    return f"git+{source.as_uri()}"


def grades_and_serves(command, folder, **options):
    solution = bundled("kruskal").solution
    (folder / "mine.py").write_text(solution)
    graded = run(*command, "grade", "kruskal", "mine.py", "--json", "--lang", "fr", cwd=folder, **options)
    assert json.loads(graded)["message"] == "Tous les cas passent."
    with serving(folder, command=command, **options) as server:
        teacher = Remote(server.url)
        teacher.enter(server.link, "Odile")
        assert "CodeMirror" in teacher.get("/static/vendor/editor.js")
        assert "First steps" in teacher.get("/chapters")
        assert "data:image/png" in teacher.get("/guide/first-lesson")
        answer = teacher.submit("kruskal", solution)
        while answer["pending"]:
            answer = json.loads(teacher.get(answer["pending"]))
        assert "Every case passes." in answer["result"]


@pytest.mark.long
@pytest.mark.parametrize("package", [wheel, git_url])
def test_an_installed_package_grades_and_serves(tmp_path, package):
    copy_source(tmp_path / "source")
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    run(tmp_path / "venv/bin/pip", "install", "-c", ROOT / "constraints.txt", package(tmp_path / "source"))
    shutil.rmtree(tmp_path / "source")
    grader = tmp_path / "venv/bin/grader"
    grades_and_serves([grader], tmp_path)
    run(grader, "new", tmp_path / "new", "--kind", "image", "--lang", "en")
    assert folders.read(tmp_path / "new") == scaffold.files("New", "en", scaffold.Kind.IMAGE)
    assert "Install the extra `science`" in run(grader, "doctor", "--lang", "en")


@pytest.mark.not_quick
def test_an_ordinary_user_grades_and_serves():
    """Root becomes `nobody`, and keeps one right, to read files: its Python may lie in its own home."""
    become = ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    become += ["--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    with tempfile.TemporaryDirectory() as folder:
        if os.getuid() == 0:
            os.chown(folder, NOBODY, NOBODY)
        grades_and_serves([*become, *GRADER] if os.getuid() == 0 else GRADER, Path(folder))
        assert Path(folder, "data").stat().st_uid != 0
