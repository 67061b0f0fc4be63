from hypothesis import given
from hypothesis import strategies as st

from grader.exercise.paper import MAIN, Paper

ANSWERS = st.text() | st.lists(st.text()).map(tuple)


def test_a_paper_that_is_only_a_program_is_stored_as_that_program():
    assert Paper({MAIN: "print(1)\n"}, {"blank": "", "unticked": ()}).packed() == "print(1)\n"


@given(st.dictionaries(st.text(), st.text()), st.dictionaries(st.text(), ANSWERS))
def test_a_paper_comes_back_whole(files, answers):
    paper = Paper(files, answers)
    assert Paper.unpacked(paper.packed()) == paper


def test_the_order_of_files_and_answers_does_not_change_the_text():
    first = Paper({"b.py": "", "a.py": "", MAIN: ""}, {"y": "1", "x": "2"})
    second = Paper({MAIN: "", "a.py": "", "b.py": ""}, {"x": "2", "y": "1"})
    assert first.packed() == second.packed()


def test_a_program_that_looks_like_a_packed_paper_stays_a_program():
    packed = Paper({MAIN: "", "other.py": ""}).packed()
    assert Paper.unpacked(Paper({MAIN: packed}).packed()).files == {MAIN: packed}
    assert Paper.unpacked(packed[:-1]).files == {MAIN: packed[:-1]}
