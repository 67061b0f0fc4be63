"""Invented Moodle exports and notebooks, and a way to import some files."""

import json
from xml.sax.saxutils import escape

from grader.authoring.importing.collection import Collection
from grader.authoring.importing.importer import Importer
from grader.exercise import folders

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
TRIPLE = "def triple(n):\n    return 3 * n\n"


def import_files(checks, folder, files):
    folders.write(
        {name: text if isinstance(text, bytes) else text.encode() for name, text in files.items()}, folder / "source"
    )
    importer = Importer(checks, Collection(folder / "source", stands_alone=True))
    return [importer.convert(found) for found in importer.found]


def import_one(checks, folder, files):
    (result,) = import_files(checks, folder, files)
    assert result.exercise, result.problems[0].en
    return result.exercise, " ".join(warning.en for warning in result.warnings)


def moodle_test(code="", expected="", stdin="", extra="", display="SHOW", **attributes):
    fields = {"testcode": code, "stdin": stdin, "expected": expected, "extra": extra, "display": display}
    inside = "".join(f"<{name}>\n<text>{escape(text)}</text>\n</{name}>" for name, text in fields.items())
    written = " ".join(f'{name}="{value}"' for name, value in ({"mark": "1.0000000"} | attributes).items())
    return f"<testcase {written}>{inside}</testcase>"


def moodle_question(name, *tests, html="<p>Écrire <code>triple</code>.</p>", images="", kind="coderunner", **fields):
    tests = tests or (moodle_test("print(triple(2))", "6"),)
    fields = {"coderunnertype": "python3", "allornothing": "1", "answer": TRIPLE} | fields
    return (
        f'<question type="{kind}"><name><text>{escape(name)}</text></name>'
        f'<questiontext format="html"><text><![CDATA[{html}]]></text>{images}</questiontext>'
        + "".join(f"<{field}>{escape(text)}</{field}>" for field, text in fields.items())
        + f"<testcases>{''.join(tests)}</testcases></question>"
    )


def moodle_export(*questions):
    return '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n' + "\n".join(questions) + "\n</quiz>\n"


def code_cell(source, **grading):
    metadata = {"nbgrader": grading} if grading else {}
    return {"cell_type": "code", "source": source, "metadata": metadata, "outputs": [], "execution_count": None}


def text_cell(source, attachments=None, **grading):
    cell = {"cell_type": "markdown", "source": source, "metadata": {"nbgrader": grading} if grading else {}}
    return cell | ({"attachments": attachments} if attachments else {})


def notebook(*cells, language="python"):
    metadata = {"kernelspec": {"name": language, "display_name": language, "language": language}}
    return json.dumps(
        {"nbformat": 4, "nbformat_minor": 2, "metadata": metadata, "cells": cells}, indent=1, ensure_ascii=False
    )
