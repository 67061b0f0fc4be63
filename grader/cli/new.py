"""`grader new`: writes a small exercise for its author to rewrite."""

from pathlib import Path

from grader.authoring import scaffold
from grader.exercise import folders
from grader.i18n import say


def create_exercise(slug: Path, kind: scaffold.Kind, language: str) -> None:
    title = slug.name.replace("-", " ").capitalize()
    folders.write(scaffold.files(title, language, kind), slug)
    print(say("Rewrite the files in %(path)s, then run: grader check %(path)s", path=slug)[language])
