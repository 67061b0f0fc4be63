"""Pins what a student reads. To accept a new wording, run with UPDATE_GOLDEN=1 and read the diff."""

import ast
import functools
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from tests.grading.mistakes import MISTAKES, f
from tests.support import BOTH_SANDBOXES, ROOT, locked

GOLDEN = Path(__file__).with_name("explanations.yaml")


def golden():
    with locked(GOLDEN):
        text = GOLDEN.read_text("utf-8")
    return parsed(text)


@functools.cache
def parsed(text):
    return yaml.safe_load(text) or {}


def pin(rule, said):
    with locked(GOLDEN):  # Another worker may be pinning another rule.
        pinned = parsed(GOLDEN.read_text("utf-8")) | {rule: said}
        GOLDEN.write_text(yaml.safe_dump(pinned, allow_unicode=True, width=200), "utf-8")


@BOTH_SANDBOXES
@pytest.mark.parametrize("rule", MISTAKES)
def test_a_mistake_gets_its_explanation_in_both_languages(grade, rule, kind):
    if rule == "f_string_quotes" and (kind == "wasi" or sys.version_info >= (3, 12)):
        pytest.skip("Python reads these quotes from 3.12 on")
    mistake = MISTAKES[rule]
    report = grade(mistake) if isinstance(mistake, str) else grade(*mistake)
    explanation = report.detail.explanation if report.detail else report.notes[0]
    assert explanation.rule == rule
    said = {"line": explanation.line, "en": explanation.text.en, "fr": explanation.text.fr}
    if (kind, rule) == ("wasi", "wall"):  # A sleeping guest cannot be asked where it is.
        said["line"] = golden()[rule]["line"]
    if os.environ.get("UPDATE_GOLDEN"):
        pin(rule, said)
    assert said == golden()[rule]
    assert said["fr"] != said["en"]


# Only the native sandbox has these packages.
MISTAKES_WITH_PACKAGES = {
    "array_as_condition": f("import numpy", "return 1 if numpy.ones(2) > 0 else 0"),
    "array_for_number": f("import math, numpy", "return math.sqrt(numpy.ones(2))"),
    "array_index": f("import numpy", "return numpy.ones((2, 3))[0, 3]"),
    "array_shapes": f("import numpy", "return numpy.ones((2, 3)) + numpy.ones(2)"),
    "pixel_outside": f("from PIL import Image", "return Image.new('L', (3, 2)).getpixel((0, 2))"),
    "pixel_type": f("from PIL import Image", "Image.new('L', (3, 2)).putpixel((0, 0), (1, 2, 3))"),
    "plot_colour": f("import matplotlib.pyplot as plt", "plt.plot([1], color='rouge')"),
    "pyplot_not_imported": f("import matplotlib as plt", "plt.plot([1])"),
    "plot_lengths": f("import matplotlib.pyplot as plt", "plt.plot([1, 2], [1])"),
}


@pytest.mark.parametrize("rule", MISTAKES_WITH_PACKAGES)
def test_a_mistake_with_a_package_gets_its_explanation_in_both_languages(grade, rule):
    explanation = grade(MISTAKES_WITH_PACKAGES[rule]).detail.explanation
    assert explanation.rule == rule
    said = {"line": explanation.line, "en": explanation.text.en, "fr": explanation.text.fr}
    if os.environ.get("UPDATE_GOLDEN"):
        pin(rule, said)
    assert said == golden()[rule]


def test_every_sentence_of_the_explainer_is_pinned():
    pinned = "\n".join(said["en"] for said in golden().values())
    for file in (ROOT / "grader/grading/explain").glob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say":
                assert re.search(".+".join(map(re.escape, re.split(r"%\(\w+\)s", node.args[0].value))), pinned)
