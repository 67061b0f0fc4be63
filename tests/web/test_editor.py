import io

import pytest

from grader.store.library import Chore, OwnExercise
from tests.school import words
from tests.support import bundled, until


@pytest.fixture
def address(school):
    school.teacher.post("/library", action="new", title="Mon exercice")
    return f"/library/{school.last(OwnExercise).id}"


def act(school, address, action, **files):
    """Press a button of the editor, with these texts in it, and return the words of the page once all is done."""
    school.teacher.post(address, action=action, **{f"file:{name}": text for name, text in files.items()})
    until(lambda: all(chore.state != "pending" for chore in school.rows(Chore)))
    page = school.teacher.get(address)
    assert page.status_code == 200
    return words(page)


@pytest.mark.not_quick
def test_a_published_exercise_opens_with_an_impossible_date_and_shows_its_true_state(school, address):
    prompt = "# Double\n\nDoublez `t`.\n"
    assert "Published. Earlier" in act(school, address, "publish", **{"prompt.md": prompt})
    page = act(school, address, "save", **{"prompt.md": "---\nsource: 2024-13-03\n---\n" + prompt})
    assert page.count("prompt.md, line 2") == 1 and "no date of the calendar" in page
    assert "Changed since it was published" in page and "Published" not in page
    assert "Changed since it was published" not in act(school, address, "save", **{"prompt.md": prompt})


@pytest.mark.not_quick
def test_the_warnings_of_a_check_are_shown_with_their_place(school, address):
    solution = "import random\ndef double(t):\n    return random.random()\n"
    page = act(school, address, "check", **{"solution.py": solution})
    assert "Warning · cases.py, line 6 · The result of double([1, 2, 3]) depends on the random draws" in page


def test_a_copy_whose_french_prompt_changes_is_told_of_its_english_one(school):
    school.teacher.post("/library", action="copy", slug="doublons")
    address = f"/library/{school.last(OwnExercise).id}"
    assert "This translation" not in words(school.teacher.get(f"{address}/progress"))
    retitled = bundled("doublons").read("prompt.md").replace("\n# ", "\n# Encore : ", 1)
    assert "This translation has not changed" in act(school, address, "save", **{"prompt.md": retitled})


def test_an_image_is_put_in_the_prompt_once_and_a_data_file_keeps_its_bytes(school, address):
    for _ in range(2):
        uploads = [(io.BytesIO(b"picture"), "Capture d’e\u0301cran 10:30.png"), (io.BytesIO(b"\xc9vry"), "l'été.csv")]
        school.teacher.post(address, action="upload", files=uploads)
    page = school.teacher.get(address)
    assert page.text.count('src="data:image/png') == 1
    assert "Remove Capture d’écran 10-30.png" in words(page) and "Remove l'été.csv" in words(page)
