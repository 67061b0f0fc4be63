from tests.support import make_exercise

SQUARE = "import turtle\ndef f(n):\n    for _ in range(4):\n        turtle.forward(n)\n        turtle.left(90)\n"


def test_the_first_examples_that_draw_are_each_followed_by_their_picture_and_by_no_none(engine):
    exercise = make_exercise(SQUARE, 'for n in (10, 20, 30, 40):\n    show("f(n)", n=n)\nhide("f(99)")')
    blocks = engine.statement(exercise, 0, "en")
    assert [len(block.figures) for block in blocks] == [0, 1, 0, 1, 0, 1, 0]
    assert [str(n) in block.html for n, block in zip((10, 20, 30, 40), blocks[::2], strict=True)] == [True] * 4
    assert not any("None" in block.html or "{{" in block.html for block in blocks)


def test_an_example_whose_value_is_a_data_frame_is_shown_as_a_table(engine):
    exercise = make_exercise("import pandas\ndef f(n):\n    return pandas.DataFrame({'a': [n]})", 'show("f(7)")')
    [table] = [table for block in engine.statement(exercise, 0, "en") for table in block.tables]
    assert (table.columns[-1], table.rows[0].cells[-1]) == ("a", "7")
