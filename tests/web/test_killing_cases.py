import json
import re

import pytest

from grader.classroom.library import exercise_drafts
from grader.store.library import Chore, OwnExercise
from tests.school import words
from tests.support import until

SOLUTION = "def f(n):\n    return '<b>' if n >= 18 else ''\n"
CASES = 'from grader.cases import show\nshow("f(5)")\nshow("f(30)")\n'


@pytest.mark.not_quick
def test_each_offer_is_added_once_and_no_typed_text_is_lost(school):
    school.teacher.post("/library", action="new", title="Majeur")
    own = school.last(OwnExercise)
    address = f"/library/{own.id}"

    def post(action, files=(), **fields):
        texts = {f"file:{name}": text for name, text in dict(files).items()}
        return school.teacher.post(address, action=action, **texts, **fields)

    def draft(name):
        with school.site.database() as db:
            return exercise_drafts.files_of(exercise_drafts.current(db, own))[name].decode()

    def buttons():
        return re.findall(r'value="(add_case:\w+)"', school.teacher.get(address).text)

    post("mutants", {"solution.py": SOLUTION, "cases.py": CASES, "starter.py": ""})
    until(lambda: school.last(Chore).state != "pending")
    page = school.teacher.get(address).text
    assert "&lt;b&gt;" in page and "'<b>'" not in page and "Check that the prompt allows this input." in page
    seen = re.search(r'name="seen" value="(\w+)"', page)[1]
    first, second = buttons()

    # Text that is typed with the click is saved, and the same page sent again adds nothing.
    prompt = draft("prompt.md") + "\nTyped.\n"
    assert "The case is added" in words(post(first, {"prompt.md": prompt}, seen=seen))
    assert (draft("prompt.md"), draft("cases.py").count("hide("), buttons()) == (prompt, 1, [second])
    assert "This case is already in cases.py." in words(post(first))
    with_one_case = draft("cases.py")
    assert with_one_case.count("hide(") == 1

    # A page that is out of date, and in which something was typed, must choose first.
    refused = post(second, {"cases.py": CASES + "# Mine\n"}, seen=seen)
    assert (refused.status_code, "# Mine" in refused.text, draft("cases.py")) == (422, True, with_one_case)

    # Other code withdraws the offers, until the change is undone.
    refused = post(second, {"solution.py": SOLUTION.replace("18", "21")})
    assert "the case was not added" in words(refused) and "21" in draft("solution.py") and buttons() == []
    post("save", {"solution.py": SOLUTION})
    seen = re.search(r'name="seen" value="(\w+)"', school.teacher.get(address).text)[1]

    # One in which nothing was typed adds its case to what another tab has saved.
    post("save", {"cases.py": with_one_case + 'hide("f(99)")  # By hand\n'})
    assert "The case is added" in words(post(second, {"cases.py": with_one_case}, seen=seen))
    assert (draft("cases.py").count("hide("), "# By hand" in draft("cases.py"), buttons()) == (3, True, [])

    # An earlier version stored the survivors as problems alone.
    with school.site.database() as db:
        chore = db.get(Chore, school.last(Chore).id)
        [finding] = json.loads(chore.report)
        del finding["killing"]
        chore.report = json.dumps([finding])
        db.commit()
    assert "A faulty reference earns full marks" in words(school.teacher.get(address))
