import re
from xml.etree import ElementTree

import pytest

from grader.exercise import folders
from grader.exercise.model import Exercise, ExerciseError
from grader.grading.teacher_code import Comparison
from grader.sandbox import values
from tests.support import ROOT

PREAMBLE = """
class Noeud:
    def __init__(self, valeur, gauche, droite):
        self.valeur, self.gauche, self.droite = valeur, gauche, droite
class Maillon:
    def __init__(self, valeur, suivant):
        self.valeur, self.suivant = valeur, suivant
class Pile:
    def __init__(self):
        self.contenu = []
"""
IMPORTS = "from structures import as_graph, as_linked_list, as_list, as_tree\nfrom grader.cases import show\n"
TREE = "(2, (1, None, None), (4, (3, None, None), None))"
SQUARE = "{'A': ['B', 'C'], 'B': ['A', 'D'], 'C': ['A', 'D'], 'D': ['B', 'C']}"
IDENTITY = "def f(x):\n    return x"


def exercise_of(case, solution=IDENTITY):
    texts = {"prompt.md": "# F", "cases.py": IMPORTS + case, "solution.py": solution, "preamble.py": PREAMBLE}
    files = {name: content.encode() for name, content in texts.items()}
    folders.add_helpers(files)
    return Exercise("drawn", files)


def figures(engine, case, code, solution=IDENTITY):
    return engine.grade(exercise_of(case, solution), code).detail.figures


def steps(engine, case, code):
    """The English text of each distinct picture of a replay."""
    return [figure.text.en for figure in engine.run(exercise_of(case, code), code, replayed=0).replay.figures]


def test_cells_that_differ_are_dashed_and_named(engine):
    given, expected, got = figures(engine, "as_list(show('f(t)', t=[5, 6, 7]))", "def f(t): return [5, 0, 7, 8]")
    assert (given.text.en, expected.text.en) == ("t = [5, 6, 7]", "[5, 6, 7]")
    assert got.text.fr.endswith("Ce qui diffère : indices 1, 3")
    assert (expected.svg.count("stroke-dasharray"), got.svg.count("stroke-dasharray")) == (1, 2)


def test_a_long_list_is_shown_around_its_first_difference(engine):
    got = figures(engine, "as_list(show('f(t)', t=list(range(200))))", "def f(t): t[150] = -1; return t")[-1]
    assert re.match(r"\[…, .*149, -1, 151.*, …\]", got.text.en)


def test_an_index_is_marked_on_the_given_list(engine):
    case = "as_list(show('f(t)', t=[5, 6, 7]), result='index')"
    titles = [figure.title.en for figure in figures(engine, case, "def f(t): return 2", "def f(t): return 0")]
    assert titles == ["Given", "Expected: index 0", "Your result: index 2"]


def test_a_replay_shows_indices_and_stacks_but_no_total(engine):
    code = "def f(t):\n    p = Pile()\n    total = 1\n    for i in range(2):\n        p.contenu.append(t[i])"
    assert (
        steps(engine, "as_list(show('f(t)', t=[5, 6]))", code)[-1] == "t = [5, 6], i = 1\np, from bottom to top: 5, 6"
    )


def test_an_example_builds_its_objects_as_a_student_would(engine):
    (entry,) = engine.key(exercise_of("as_linked_list(show('f(liste)', liste=[1, 2]))"), 0).entries
    assert entry.case.label == "liste = Maillon(1, Maillon(2, None))\nf(liste)"


def test_a_judge_gets_the_plain_value(engine):
    exercise = exercise_of("as_linked_list(show('f(x).valeur', lambda got, expected, x: got in x, x=[1, 2]))")
    assert engine.grade(exercise, "def f(x): return x.suivant").verdict == "passed"
    assert engine.grade(exercise, "def f(x): return Maillon(3, x)").verdict == "wrong"


@pytest.mark.parametrize("case", ["as_tree(show('f(x)', x=(1, 2)))", "as_linked_list(show('f(x)', x=[0] * 51))"])
def test_a_structure_that_cannot_be_built_is_the_authors_fault(engine, case):
    with pytest.raises(ExerciseError, match="node"):
        engine.key(exercise_of(case), 0)


def test_the_longest_linked_list_is_built(engine):
    assert engine.grade(exercise_of("as_linked_list(show('f(x)', x=[0] * 50))"), IDENTITY).verdict == "passed"


def test_a_linked_list_that_loops_is_drawn_with_its_loop(engine):
    code = "def f(x):\n    x.suivant.suivant.suivant = x.suivant\n    return x"
    got = figures(engine, "as_linked_list(show('f(x)', x=[7, 8, 9]))", code)[-1]
    assert got.text.en.startswith("7 → 8 → 9 → back to link 2")


def test_a_missing_subtree_is_marked_on_the_expected_tree(engine):
    _, expected, got = figures(engine, f"as_tree(show('f(x)', x={TREE}))", "def f(x): x.droite = None; return x")
    assert expected.text.en == "root(left, right): 2(1, 4(3, ∅))\nWhat differs: 4, 3"
    assert got.text.en == "root(left, right): 2(1, ∅)"


def test_a_recursive_call_is_placed_in_the_whole_tree(engine):
    code = "def f(a):\n    return 0 if a is None else 1 + f(a.gauche) + f(a.droite)"
    assert "root(left, right): 2(1, 4(3, ∅))\na → 3" in steps(engine, f"as_tree(show('f(x)', x={TREE}))", code)


def test_a_name_that_fits_two_nodes_says_so(engine):
    case = "as_tree(show('f(x)', x=(0, (1, None, None), (1, None, None))))"
    assert steps(engine, case, "def f(x):\n    y = x.gauche")[-1].count("y? → 1") == 2


def test_a_step_with_no_edge_is_dashed(engine):
    case = f"as_graph(show('f(g)', g={SQUARE}), result='path')"
    got = figures(engine, case, "def f(g): return ['A', 'D']", "def f(g): return ['A', 'B', 'D']")[-1]
    assert got.text.en == "Path: A, D\nNo such edge: A → D"
    assert got.svg.count("stroke-dasharray") == 1


def test_another_right_answer_has_no_difference_marked(engine):
    case = "as_list(show('f(t)', t=[1, 2]).any_order())"
    key = engine.key(exercise_of(case), 0)
    [drawn] = key.teacher_code.draw([Comparison(key.entries[0].case, "[2,1]", "[1,2]")])
    assert [figure.title.en for figure in drawn] == ["Given", "Your result"]


def test_a_forgotten_vertex_and_a_forgotten_arc_are_named(engine):
    got = figures(engine, f"as_graph(show('f(g)', g={SQUARE}))", "def f(g): return {'A'}", "def f(g): return set('AB')")
    assert got[-1].text.en == "Vertices: A\nWhat differs: B"
    got = figures(engine, "as_graph(show('f(m)', m=[[0, 1], [1, 0]]))", "def f(m): return [[0, 1], [0, 0]]")
    assert got[1].text.en.endswith("What differs: 1 → 0")


def test_a_replay_shows_the_vertices_seen_and_waiting(engine):
    code = "def f(g):\n    vus = {'A'}\n    file = ['B', 'C']\n    s = 'A'"
    assert steps(engine, f"as_graph(show('f(g)', g={SQUARE}))", code)[-1].endswith("vus = A\nfile = B, C\ns = A")


def test_a_replay_shows_the_state_of_each_vertex(engine):
    code = "def f(g):\n    etat = {'B': 'en cours'}"
    assert steps(engine, f"as_graph(show('f(g)', g={SQUARE}))", code)[-1].endswith("etat[B] = 'en cours'")


def junk():
    classes = {}
    exec(PREAMBLE, classes)
    node, link, stack = classes["Noeud"], classes["Maillon"], classes["Pile"]()
    markup = '<&"\0\ud800'
    loop, knot, ring, deep, long, bush = [], node(1, None, 5), link(markup, None), [], None, None
    loop.append(loop)
    knot.gauche, ring.suivant, stack.contenu = knot, ring, [markup] * 500
    for number in range(3000):
        deep, long = [deep], link(number, long)
    for _ in range(9):
        bush = node(markup, bush, bush)
    plain = [None, True, -1, 10**5000, float("nan"), markup, len, [], {}, [[]], [markup] * 5000, [10**5000], {1: 2}]
    graphs = [["A", ["B"], "A", "A"], {markup: [markup, 3]}, {"A": [["B"]]}, [[1] * 26] * 26, {"A", 4}, {"A": deep}]
    return [*plain, *graphs, loop, knot, ring, deep, long, bush, stack, node(deep, link(1, 2), loop), link(loop, "x")]


@pytest.mark.parametrize(
    ("case", "result"),
    [
        ("as_list(show('f(x)', x=[1, 2]))", "x"),
        ("as_list(show('f(x)', x=[1, 2]), result='index')", "1"),
        ("as_linked_list(show('f(x)', x=[1, 2]))", "x"),
        (f"as_tree(show('f(x)', x={TREE}))", "x"),
        (f"as_graph(show('f(x)', x={SQUARE}))", "x"),
        (f"as_graph(show('f(x)', x={SQUARE}))", "['A', 'B']"),
        (f"as_graph(show('f(x)', x={SQUARE}))", "{'A'}"),
    ],
)
def test_any_value_gives_small_well_formed_pictures(engine, case, result):
    key = engine.key(exercise_of(case, f"def f(x): return {result}"), 0)
    (entry,) = key.entries
    encoded = [values.encode(value, 2**20) for value in junk()]
    drawn = key.teacher_code.draw([Comparison(entry.case, got, entry.reference.value) for got in encoded])
    states = [tuple((name, value) for name in ("x", "i", "vus", "pile", "etat")) for value in encoded]
    assert all(drawn)
    for pictures in drawn + key.teacher_code.watch(entry.case, states):
        for figure in pictures:
            assert ElementTree.fromstring(figure.svg).tag == "svg"
            assert 0 < len(figure.text.fr) < 3000
            assert 0 < len(figure.text.en) < 3000


def test_the_example_of_the_manual_runs(engine):
    cases = re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs/structures.md").read_text("utf-8"))[1]
    solution = "trier = list.sort\nlongueur = taille = bool\ndef chemin(graphe, a, b): return [a, b]"
    assert engine.grade(exercise_of(cases, solution), solution).verdict == "passed"


def test_a_students_file_is_not_replaced_by_a_shared_module_of_its_name():
    cases = b'show("""\nfrom structures import Pile\nPile().vide()""")'
    own, shared = {"cases.py": cases, "solution/structures.py": b""}, {"cases.py": cases}
    folders.add_helpers(own)
    folders.add_helpers(shared)
    assert ("structures.py" in own, "structures.py" in shared) == (False, True)
