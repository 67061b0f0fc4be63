"""The live board, for exercises with questions and for sittings."""

from tests.school import words
from tests.support import DOUBLE
from tests.web import labs


def board(school, query=""):
    return words(school.teacher.get(f"/classes/{school.group.id}/live?{query}"))


def test_wrong_answers_are_counted_by_question_and_a_blank_one_is_not_done(school):
    labs.offer_lab(school)
    school.assign("practice", slugs=["lab"])
    papers = {
        "Ana Zed": labs.paper(guess="1", why="Signed Ana Zed"),
        "Bob Zed": labs.paper("# Bob Zed\ndef f(n):\n    return nearly\n", guess="2", why="Signed Bob Zed"),
        "Cyd Zed": labs.paper(guess=labs.RIGHT_GUESS),
        "Dan Zed": labs.paper(guess=labs.RIGHT_GUESS, why="It doubles."),
    }
    for name, paper in papers.items():
        labs.hand_in(school, school.new_student(name), paper)
    page = board(school)
    assert "3 Working Ana Zed Bob Zed Cyd Zed 1 Done Dan Zed" in page
    assert "guess · 2 students miss it · Ana Zed, Bob Zed" in page
    assert page.count("One student") == 1 and "same way" not in page and "tools.py" in page
    projected = board(school, "anonymous=on")
    assert "nearly" in projected and "Zed" not in projected and labs.RIGHT_GUESS not in projected


def test_a_sitting_counts_the_drawn_subject_and_projects_no_verdict_until_its_release(school):
    labs.offer_lab(school)
    sitting = school.assign(slugs=["double", "lab"])
    ana, bob, cyd = (school.new_student(f"{name} Zed") for name in ("Ana", "Bob", "Cyd"))
    labs.hand_in(school, ana, DOUBLE, "double")
    labs.hand_in(school, bob, "def f(n):\n    return nearly\n", "double")
    labs.make_sitting(school, sitting, {ana: "double", bob: "double", cyd: "lab"}, is_over=False)
    assert "1 Not started Cyd Zed 1 Working Bob Zed 1 Done Ana Zed" in board(school)
    assert "1 Not started 2 Working Scores are held back" in board(school, "anonymous=on")

    school.let_pass(31)
    for topic in (f"assignment:{sitting}", "exercise:double"):
        projected = board(school, f"anonymous=on&on={topic}")
        assert "Done" not in projected and "Stuck" not in projected and "nearly" not in projected
    assert "2 Handed in 1 Not handed in" in board(school, "anonymous=on")
    labs.release(school, sitting)
    projected = board(school, "anonymous=on")
    assert "1 Done" in projected and "nearly" in projected
