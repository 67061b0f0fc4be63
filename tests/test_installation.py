"""The product as a user installs it: outside the checkout, with only the dependencies that it declares."""

import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from grader.authoring import scaffold
from grader.exercise import folders
from tests.cli.noting_browser import browser_that_notes_pages
from tests.processes import GRADER
from tests.remote import Remote
from tests.services import Service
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


def passes_kruskal(teacher):
    answer = teacher.submit("kruskal", bundled("kruskal").solution)
    while answer["pending"]:
        answer = json.loads(teacher.get(answer["pending"]))
    assert "Every case passes." in answer["result"]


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
        passes_kruskal(teacher)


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


@pytest.mark.long
@pytest.mark.parametrize(("tool", "package"), [("uv", git_url), ("pipx", wheel)])
def test_the_manuals_one_command_starts_the_site_with_no_checkout(tmp_path, tool, package):
    copy_source(tmp_path / "source")
    source = str(package(tmp_path / "source"))
    program = Path(sys.executable).with_name("uv")
    if tool == "pipx":
        run(sys.executable, "-m", "venv", tmp_path / "venv")
        run(tmp_path / "venv/bin/pip", "install", "pipx")
        program = tmp_path / "venv/bin/pipx"
    words = re.search(rf"(?m)^{tool} (.* grader start)$", (ROOT / "docs/server.md").read_text("utf-8"))[1].split()
    command = [program, *(source if word == "SOURCE" else word for word in words), "--host", "127.0.0.1", "--port", "0"]

    environment, opened_pages = browser_that_notes_pages(tmp_path)
    environment |= {name: str(tmp_path / name) for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME", "PIPX_HOME")}
    environment |= {"UV_PYTHON_DOWNLOADS": "never"}
    with Service(command, tmp_path / "log", opened_pages, env=environment, cwd=tmp_path):
        [link] = opened_pages()
        teacher = Remote(link.partition("/welcome/")[0])
        teacher.enter(link, "Odile")
        passes_kruskal(teacher)
        run(*command, env=environment, cwd=tmp_path)
        assert opened_pages() == [link, teacher.url]
    assert (tmp_path / "XDG_DATA_HOME/grader/grader.sqlite3").is_file()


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
