"""Pins what a student reads. To accept a new wording, run with UPDATE_GOLDEN=1 and read the diff."""

import ast
import os
import re
from pathlib import Path

import pytest
import yaml

from tests.grading.mistakes import MISTAKES
from tests.support import BOTH_SANDBOXES, ROOT

GOLDEN = Path(__file__).with_name("explanations.yaml")


def golden():
    return yaml.safe_load(GOLDEN.read_text("utf-8")) or {}


@BOTH_SANDBOXES
@pytest.mark.parametrize("rule", MISTAKES)
def test_a_mistake_gets_its_explanation_in_both_languages(grade, rule, kind):
    mistake = MISTAKES[rule]
    report = grade(mistake) if isinstance(mistake, str) else grade(*mistake)
    explanation = report.detail.explanation if report.detail else report.notes[0]
    assert explanation.rule == rule
    said = {"line": explanation.line, "en": explanation.text.en, "fr": explanation.text.fr}
    if (kind, rule) == ("wasi", "wall"):  # A sleeping guest cannot be asked where it is.
        said["line"] = golden()[rule]["line"]
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_text(yaml.safe_dump(golden() | {rule: said}, allow_unicode=True, width=200), "utf-8")
    assert said == golden()[rule]
    assert said["fr"] != said["en"]


def test_every_sentence_of_the_explainer_is_pinned():
    pinned = "\n".join(said["en"] for said in golden().values())
    for file in (ROOT / "grader/grading/explain").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                assert re.search(".+".join(map(re.escape, re.split(r"%\(\w+\)s", node.args[0].value))), pinned)
