import pytest

from grader.cli import terminal
from grader.sandbox.guest.recorder import MAX_STEPS
from tests.support import bundled, make_exercise

LOOP = "def f(n):\n    total = 0\n    for i in range(2):\n        total += n\n    print(total)\n    return total\n"


def test_text_gets_a_diff_with_visible_whitespace(grade):
    report = grade(r"def f(n): return 'a\nb c '", r"def f(n): return 'a\nb c'")
    assert [(line.side, line.pieces) for line in report.detail.diff] == [
        ("both", ("a↵",)),
        ("expected", ("b·c",)),
        ("got", ("b·c", "·")),
    ]


def test_after_an_error_an_expected_text_is_shown_line_by_line(grade):
    report = grade("def f(n): return 1 / 0", r"def f(n): return '\n _\n|_|\n'")
    assert report.detail.expected == " _\n|_|"
    assert "\n   _\n  |_|\n" in terminal.report("mine.py", report, "en")


def test_a_drawing_is_sanitised(grade):
    svg = "<svg><script>x()</script><rect onclick='x()'/></svg>"
    report = grade("def f(n): return 0", cases=f'show("f(1)").drawn(lambda a, b: [Figure("t", {svg!r}, "text")])')
    assert report.detail.figures[0].svg == "<svg><rect></rect></svg>"


@pytest.mark.parametrize("drawing", ["1 / 0", "open({canary!r}).read()"])
def test_a_drawing_runs_confined_and_its_failure_costs_only_the_picture(grade, tmp_path, drawing):
    (tmp_path / "canary").write_text("sing")
    code = drawing.format(canary=str(tmp_path / "canary"))
    report = grade("def f(n): return 0", cases=f'show("f(1)").drawn(lambda a, b: [Figure("t", "", {code})])')
    assert (report.verdict, report.detail.figures) == ("wrong", ())


def test_a_replay_has_each_line_with_its_variables(engine):
    replay = engine.run(make_exercise(), LOOP, replayed=1).replay
    assert [step.line for step in replay.steps] == [2, 3, 4, 3, 4, 3, 5, 6, 6]
    assert dict(replay.steps[3].variables) == {"n": "2", "total": "2", "i": "0"}
    assert (replay.call, replay.steps[-1].returned, replay.printed, replay.cut) == ("f(2)", "4", "4\n", False)


def test_a_replay_is_capped_and_changes_no_verdict(engine):
    long = "def f(n):\n    for i in range(9999):\n        pass\n    return 2 * n"
    report = engine.run(make_exercise(), long, replayed=0)
    assert (report.verdict, len(report.replay.steps), report.replay.cut) == ("passed", MAX_STEPS, True)


def test_no_hidden_case_and_no_submission_is_replayed(engine):
    assert engine.run(make_exercise(), LOOP, replayed=2).replay is None
    assert engine.grade(make_exercise(), LOOP).replay is None


def test_the_terminal_shows_the_mazes_and_the_authors_message(engine):
    kruskal = bundled("kruskal")
    text = terminal.report("a.py", engine.grade(kruskal, kruskal.read("attempts/wrong.neighbour-only.py")), "en")
    assert "Only the neighbour changed zone" in text
    assert ">>> dessin_console(labyrinthe(2, 2))" in text
    assert "Walls that differ" in text
