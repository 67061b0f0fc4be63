import ast
import re

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from grader.i18n import CATALOGUES
from tests.support import ROOT


def used():
    """A message that is not a plain literal fails here, since nothing could translate it."""
    nodes = (node for file in sorted(ROOT.glob("grader/**/*.py")) for node in ast.walk(ast.parse(file.read_bytes())))
    calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("say", "_")]
    methods, options = [("**.html", "jinja2.ext:babel_extract")], {"**.html": {"silent": "false"}}
    in_templates = [found[2] for found in extract_from_dir(ROOT / "grader", methods, options, {"_": None})]
    return list(dict.fromkeys([call.args[0].value for call in calls] + in_templates))


def translated():
    translations = {}
    for catalogue in CATALOGUES:
        with catalogue.open("rb") as file:
            own = {entry.id: entry.string for entry in read_po(file) if entry.id and entry.string and not entry.fuzzy}
        assert not own.keys() & translations.keys(), f"{catalogue.name} repeats messages of another catalogue"
        translations |= own
    return translations


def test_every_message_is_translated_and_every_translation_is_used():
    assert set(used()) == set(translated())


def test_a_translation_keeps_the_fields_and_the_code_marks():
    for english, french in translated().items():
        assert sorted(re.findall(r"%\(\w+\)s|%|`", english)) == sorted(re.findall(r"%\(\w+\)s|%|`", french)), english


def test_templates_hold_no_sentence_of_their_own():
    for template in (ROOT / "grader/web/templates").rglob("*.html"):
        source = re.sub(r"\{% block (width|skip_to) %\}\w+", "", template.read_text())
        bare = re.sub(r"(?s)\{#.*?#\}|\{%.*?%\}|\{\{.*?\}\}", "", source)
        labels = re.findall(r'(?:aria-label|placeholder|title|alt)="([^"]*)"', bare)
        text = " ".join([re.sub(r"(?s)<[^>]*>|<!doctype html>", " ", bare), *labels])
        assert set(re.findall(r"[^\W\d]{2,}", text)) <= {"Grader"}, template
