import pytest

from tests.support import bundled

PUBLISHED = """
 ___________________
|    _|  ___| |__ | |
|_|  _|__ |__  _____|
|     |____ |     | |
|_|_|_________|_|___|
"""


def test_the_4_by_10_maze_is_the_published_one(engine):
    expected = {entry.case.label: entry.expected for entry in engine.key(bundled("kruskal"), 0).entries}
    assert expected["dessin_console(labyrinthe(4, 10))"] == PUBLISHED


def test_the_preamble_numbers_zones_by_rows(engine):
    report = engine.run(bundled("kruskal"), "print(base_labyrinthe(4, 10)[2][7].zone, repr(str(Cellule(0))))")
    assert report.top_level.printed == "27 '_|'\n"


@pytest.mark.parametrize("variant", range(8))
def test_a_solution_written_for_the_published_exercise_passes_unchanged(engine, variant):
    kruskal = bundled("kruskal")
    report = engine.grade(kruskal, kruskal.read("attempts/passed.own-helpers.py"), variant)
    assert (report.verdict, report.notes) == ("passed", ())


def test_a_retyped_cell_without_str_passes(engine):
    kruskal = bundled("kruskal")
    cell = "class Cellule:\n    def __init__(self, zone):\n        self.zone, self.est, self.sud = zone, True, True\n"
    assert engine.grade(kruskal, cell + kruskal.solution).verdict == "passed"
