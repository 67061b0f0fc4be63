import io

import pytest

from grader.store.library import Chore, OwnExercise
from tests.authoring.samples import FIVE, zipped
from tests.school import words
from tests.support import until


@pytest.mark.not_quick
def test_an_archive_is_accounted_for_and_adds_nothing_under_another_name(school):
    def upload(name):
        files = FIVE | {"ex1.md": FIVE["ex1.md"] + "\nN'utilisez pas `max`.\n"}
        school.teacher.post("/library", action="upload", archive=(io.BytesIO(zipped(files)), name))
        until(lambda: school.last(Chore).name == name and school.last(Chore).state != "pending")
        return words(school.teacher.get("/library"))

    said = upload("tp.zip")
    for expected in ("Imported: 3 of 5.", "ex4.md: It has no solution.", "ex5.md: It has no tests."):
        assert expected in said
    assert "ex1.md, line 8: The statement forbids something in words only" in said
    assert "Not fit for a mark" in said
    first = [(own.id, own.revision_id) for own in school.rows(OwnExercise)]
    assert upload("tp (1).zip").count("It was already among your exercises") == 3
    assert [(own.id, own.revision_id) for own in school.rows(OwnExercise)] == first
