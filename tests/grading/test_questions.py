"""Choices, predictions, written answers and checkpoints, from `cases.py` to the report."""

from fractions import Fraction

import pytest

from grader.exercise.problems import ExerciseError
from grader.grading import json_fields
from grader.grading.answer_key import VARIANTS
from grader.grading.engine import Engine
from grader.grading.questions.model import Kind
from grader.grading.report import Report, Verdict
from grader.i18n import Text
from tests.grading.labs import lab, paper
from tests.support import DOUBLE, make_exercise

WHOLE = lab(
    """
    section("Double", points=2)
    show("f(n)", n=1)
    hide("f(n)", n=77)
    ask_choice("kinds", right=[text("entier", en="integer"), "réel"], wrong=["liste", "texte"])
    ask_value("half", "f(n) / 4", n=5)
    ask_value("shown", "print(f(2)); print('a -b')", points=0.5)
    ask_text("why", points=2, rubric=[("Names the product", 1), "Gives an example", text("Clair", en="Clear")])
    checkpoint("call", points=0.5)
    """
)
RIGHT = {"kinds": ("entier", "réel"), "half": "2.5", "shown": "4\na -b"}


def result_of(report, name):
    return next(result for result in report.questions if result.question.name == name)


def ratio(share):
    return Fraction(share).limit_denominator(10**6)


def test_questions_come_in_the_order_of_cases_py(engine):
    questions = engine.questions(WHOLE, 0)
    assert [(question.name, question.kind, question.points) for question in questions] == [
        ("kinds", Kind.CHOICE, 1),
        ("half", Kind.VALUE, 1),
        ("shown", Kind.OUTPUT, 0.5),
        ("why", Kind.TEXT, 2),
        ("call", Kind.CHECKPOINT, 0.5),
    ]
    assert questions[1].code == "n = 5\nf(n) / 4"


def test_rubric_items_without_points_share_what_remains(engine):
    rubrics = engine.rubrics(WHOLE)
    assert list(rubrics) == ["why"]
    assert [(item.text.en, item.points) for item in rubrics["why"]] == [
        ("Names the product", 1),
        ("Gives an example", 0.5),
        ("Clear", 0.5),
    ]


def test_the_score_is_out_of_all_the_points_and_the_rest_waits(engine):
    report = engine.grade(WHOLE, paper(**RIGHT, why="It multiplies."))
    assert (report.verdict, ratio(report.score), ratio(report.pending)) == ("passed", Fraction(9, 14), Fraction(5, 14))
    assert report.message.en == (
        "Every case passes. Every answer that is marked automatically is right. "
        "Some of the points are for your teacher to give."
    )
    assert Report.from_json(report.to_json()) == report


def test_a_blank_written_answer_does_not_wait(engine):
    report = engine.grade(WHOLE, paper(**RIGHT, why=" \n"))
    assert not result_of(report, "why").is_pending
    assert ratio(report.pending) == Fraction(1, 14)
    assert "left blank: `why`" in report.message.en


def test_a_wrong_answer_makes_the_verdict_wrong_without_blaming_a_hidden_case(engine):
    report = engine.grade(WHOLE, paper(**RIGHT | {"half": "3"})).for_student(reveal=False)
    assert (report.verdict, ratio(report.score)) == (Verdict.WRONG, Fraction(1, 2))
    assert report.message.en.startswith("Every case passes. Questions to look at again: `half`.")


def test_a_hidden_case_that_fails_is_still_told(engine):
    report = engine.grade(WHOLE, paper("def f(n): return 2", **RIGHT)).for_student(reveal=False)
    assert "a hidden case does not" in report.message.en


def test_questions_are_marked_beside_a_syntax_error(engine):
    report = engine.grade(WHOLE, paper("def f(n)\n    return 2 * n\n", **RIGHT))
    assert (report.verdict, report.line, ratio(report.score)) == (Verdict.SYNTAX, 1, Fraction(5, 14))


def test_a_student_gets_no_right_answer_and_no_rubric(engine):
    report = engine.grade(WHOLE, paper(half="1"))
    assert result_of(report, "half").right_answer.en == "2.5"
    seen = report.for_student(reveal=True)
    for secret in ("2.5", "Names the product", "right_answer"):
        assert secret not in seen.to_json() + str(json_fields.of_report(seen, "en"))


@pytest.mark.parametrize(
    ("ticked", "earned"),
    [
        (("réel", "entier"), 1),
        ((" integer ", "re\N{COMBINING ACUTE ACCENT}el"), 1),
        (("entier",), 0),
        (("entier", "réel", "liste"), 0),
        ((), 0),
    ],
)
def test_a_choice_is_all_or_nothing(engine, ticked, earned):
    report = engine.grade(WHOLE, paper(kinds=ticked))
    assert (result_of(report, "kinds").earned, report.notes) == (earned, ())


def test_the_order_of_options_depends_on_the_variant_and_not_on_which_are_right(engine):
    one = lab('ask_choice("q", right=["a"], wrong=["b", "c", "d"])', None)
    other = lab('ask_choice("q", right=["d", "c"], wrong=["b", "a"])', None)
    orders = [engine.questions(one, variant)[0].options for variant in range(VARIANTS)]
    assert len({order[0] for order in orders}) > 1
    assert engine.questions(other, 3)[0].options == orders[3]


def test_a_withdrawn_option_is_ignored_and_the_student_is_told(engine):
    before = lab('ask_choice("q", right=["fair"], wrong=["unfair", "false"])', None)
    after = lab('ask_choice("q", right=["fair"], wrong=["false"])', None)
    answered = paper("", q=("fair", "unfair"))
    assert engine.grade(before, answered).score == 0
    report = engine.grade(after, answered)
    assert (report.verdict, report.score, report.questions[0].answer) == (Verdict.PASSED, 1, ("fair",))
    assert "`q`" in report.notes[0].text.en
    assert "“unfair”" in report.notes[0].text.en


@pytest.mark.parametrize("exercise", [WHOLE, make_exercise()], ids=["others remain", "none remains"])
def test_the_answer_to_an_unknown_question_is_named(engine, exercise):
    for report in (engine.grade(exercise, paper(gone="1")), engine.run(exercise, paper(gone="1"))):
        assert [note.rule for note in report.notes] == ["unknown_question"]
        assert "`gone`" in report.notes[0].text.en


VALUES = lab(
    """
    ask_value("number", "5 / 2")
    ask_value("negative", "-0.1 - 0.2")
    ask_value("pair", "divmod(17, 6)")
    ask_value("words", '''{"l'eau": ["a b"]}''')
    ask_value(name="nothing", code="[2, 1].sort()", points=1)
    ask_value("printed", "print('2,5'); print('  -1')")
    """,
    None,
)


@pytest.mark.parametrize(
    ("name", "typed", "earned"),
    [
        ("number", " 2.50 \r\n", 1),
        ("number", "'2.5'", 0),
        ("number", "nan", 0),
        ("number", "inf", 0),
        ("number", "1e999", 0),
        ("negative", "\N{MINUS SIGN}0.3\N{NO-BREAK SPACE}", 1),
        ("pair", "(2, 5)", 1),
        ("pair", "[2, 5]", 0),
        ("words", "{“l\N{RIGHT SINGLE QUOTATION MARK}eau”: [« a\N{NO-BREAK SPACE}b »]}", 1),
        ("words", '{"l\'eau": ["a  b"]}', 0),
        ("nothing", "None", 1),
        ("printed", "2,5 \r\n\N{NO-BREAK SPACE} \N{MINUS SIGN}1\r\n\r\n", 1),
        ("printed", "2,5\n-1", 0),
    ],
)
def test_a_prediction_that_can_be_read_is_compared(engine, name, typed, earned):
    answered = paper("", **{name: typed})
    assert engine.unreadable_answers(VALUES, answered, 0) == {}
    assert result_of(engine.grade(VALUES, answered), name).earned == earned


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("2,5", "with a point, as in `2.5`"),
        ("2,05", "with a point, as in `2.05`"),
        ("abc", "between quotes"),
        ("two words", "between quotes"),
        ("5/2", "no calculation"),
        ("float('2.5')", "no calculation"),
        ("vrai", "`True`"),
        ("[1, 2", "cannot read"),
        ("{[1]: 2}", "cannot read"),
        ("\0", "cannot read"),
        ("(" * 3000, "cannot read"),
        ("-" * 3900 + "1", "cannot read"),
        ("9" * 5000, "4000 characters at most"),
        (("2.5",), "one string in answers.json"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_an_answer_that_cannot_be_read_is_told_before_it_costs_anything(engine, typed, advice):
    answered = paper("", number=typed, words=typed)
    unreadable = engine.unreadable_answers(VALUES, answered, 0)
    assert advice in unreadable["number"].en
    assert unreadable["number"] == unreadable["words"], "the advice must not tell the expected type"
    assert advice in engine.run(VALUES, answered).notes[0].text.en
    marked = result_of(engine.grade(VALUES, answered), "number")
    assert (marked.earned, marked.message) == (0, unreadable["number"])


def test_a_pair_without_brackets_gets_the_same_advice_and_is_still_right(engine):
    answered = paper("", pair="2,5", number="2,5")
    unreadable = engine.unreadable_answers(VALUES, answered, 0)
    assert unreadable["pair"] == unreadable["number"]
    assert result_of(engine.grade(VALUES, answered), "pair").earned == 1


def test_run_does_not_tell_a_right_answer_from_a_wrong_one(engine):
    assert engine.run(WHOLE, paper(**RIGHT)) == engine.run(WHOLE, paper(kinds=("liste",), half="1", shown="x"))


def test_each_prediction_starts_from_the_reference_as_it_loads(engine):
    solution = "seen = []\ndef f(n):\n    seen.append(n)\n    return len(seen)\nprint('loaded')\n"
    exercise = lab('show("f(1)")\nask_value("a", "f(1)")\nask_value("b", "f(1), seen")', solution)
    assert engine.grade(exercise, paper(solution, a="1", b="(1, [1])")).score == 1


def test_an_exercise_of_questions_alone_runs_no_program(engine):
    exercise = lab('ask_text("essay")', None)
    report = engine.grade(exercise, paper("", essay="Words."))
    assert (report.verdict, report.score, report.pending) == (Verdict.PASSED, 0, 1)
    assert report.message.en == "Some of the points are for your teacher to give."
    assert "no program to run" in engine.run(exercise, "").message.en


@pytest.mark.parametrize("cases", ["", 'section("Free", points=0)\nshow("f(1)")\n'], ids=["no case", "no point"])
def test_code_may_earn_no_point(engine, cases):
    exercise = lab(cases + 'ask_value("q", "f(2)")')
    assert engine.grade(exercise, paper(q="4")).score == 1
    broken = engine.grade(exercise, paper("def f(n)", q="4"))
    assert (broken.verdict, broken.score, broken.line) == (Verdict.SYNTAX, 1, 1)
    assert engine.run(exercise, "print('hello')\n" + DOUBLE).top_level.printed == "hello\n"


SQL_FILES = {"database.sql": "CREATE TABLE t (n); INSERT INTO t VALUES (1);", "solution.sql": "SELECT n FROM t;"}


def test_an_sql_exercise_may_have_choices_and_written_answers(engine):
    cases = 'show("run_query()")\nask_choice("q", right=["a"], wrong=["b"])\nask_text("why", points=2)'
    exercise = lab(cases, None, files=SQL_FILES)
    report = engine.grade(exercise, paper("SELECT n FROM t", q=("a",), why="Because."))
    assert (report.verdict, report.score, report.pending) == (Verdict.PASSED, 0.5, 0.5)
    assert [block.question.name for block in engine.statement(exercise, 0, "fr") if block.question] == ["q", "why"]
    with pytest.raises(ExerciseError, match="cases.py, line 3: Question `v`: `ask_value` is for Python"):
        engine.key(lab('show("run_query()")\nask_value("v", "1")', None, files=SQL_FILES), 0)


class CountingSandbox:
    def __init__(self, sandbox):
        self._sandbox = sandbox
        self.children = 0

    def __getattr__(self, name):
        self.children += name == "child"
        return getattr(self._sandbox, name)


def test_an_exercise_without_questions_takes_no_child_for_them(sandbox):
    counting = CountingSandbox(sandbox)
    Engine(counting).grade(make_exercise(), DOUBLE)
    assert counting.children == len(["compile", "plan", "reference", "student"])


MISUSES = {
    'ask_text("q")\nask_text("q")': "line 3: A question is already named `q` (cases.py, line 2)",
    'ask_text("examples")': "`examples` already stands for something else",
    'ask_text("q")\n@illustration\ndef q(): return []': "`q` already stands for something else",
    'ask_text("Why is it so?")': "cannot name a question",
    "ask_text(1)": "is its name, between quotes",
    'ask_text("q", points=-1)': "a number, 0 or more",
    'ask_text("q", ["an item"])': "a number, 0 or more",
    'checkpoint("q")': "No section and no question is worth any point",
    'ask_choice("q", wrong=["a"])': "no right option",
    'ask_choice("q", right=["a"], wrong=["a "])': "“a ” is both right and wrong",
    'ask_choice("q", right=["a"], wrong=["b", "b"])': "“b” is listed twice",
    'ask_choice("q", right=["a"], wrong=[""])': "from 1 to 500 characters",
    'ask_choice("q", right=[[1, 2]])': "lists of texts",
    'ask_text("q", points=2, rubric=[("a", 1), ("b", 2)])': "add up to 3, and the question is worth 2",
    'ask_text("q", rubric=[("a", 1), "b"])': "leaves none for the others",
    'ask_text("q", rubric=[(1, "a")])': "a text and its points",
    'ask_tests("q")': "must list from 1 to 20 attempts",
    'ask_tests("q", against=["wrong.x"])': "There is no attempt `wrong.x`",
    'ask_value("q", 4)': "takes code between quotes",
    'ask_value("q", "f(")': "has no partner",
    'ask_value("q", "g(1)")': "Question `q`: Its code fails. `g` does not exist",
    'ask_value("q", "x = 1")': "gives nothing",
    'ask_value("q", "print()")': "only blanks",
    'ask_value("q", "range(3)")': "which is no Python literal",
    'ask_value("q", "[float(\'nan\')]")': "which is no Python literal",
    'ask_value("q", "float(\'inf\')")': "which is no Python literal",
    'ask_value("q", "list(range(5000))")': "too many to type",
    'ask_value("q", "len(t)", t=list(range(5000)))': "too long to be shown",
    'ask_value("q", "g", g=len)': "not plain data",
    'ask_value("q", "f(name)", name="Ada")': "`name` is a parameter of `ask_value` itself",
    'ask_value("q", "f(points)", points=3)': "`points` is a parameter of `ask_value` itself",
}


@pytest.mark.parametrize(("cases", "message"), MISUSES.items(), ids=list(MISUSES))
def test_a_misuse_names_its_line(engine, cases, message):
    with pytest.raises(ExerciseError) as raised:
        engine.key(lab(cases), 0)
    problem = raised.value.text
    assert message in problem.en
    assert (problem.file, problem.line) == ("cases.py", 3 if "line 3" in message else 2)


def test_options_keep_both_languages(engine):
    assert Text("entier", "integer") in engine.questions(WHOLE, 0)[0].options


def page_of(engine, prompt):
    blocks = engine.statement(lab('ask_text("q")', prompt=prompt), 0, "fr")
    html = "".join(block.html + ("[field]" if block.question else "") for block in blocks)
    return html.replace("\n", "")


@pytest.mark.parametrize(
    ("prompt", "html"),
    [
        ("Why?\n\n{{ q }}\n\nNext.", "<p>Why?</p>[field]<p>Next.</p>"),
        ("Why?\n{{q}}", "<p>Why?</p>[field]"),
        ("**Why? {{ q }} Say.**", "<p><strong>Why? </strong></p>[field]<p><strong> Say.</strong></p>"),
        ("1. Why?\n   {{ q }}\n2. Next.", "<ol><li>Why?   [field]</li><li>Next.</li></ol>"),
        ("- Why?\n\n    {{ q }}\n", "<ul><li><p>Why?</p>[field]</li></ul>"),
        ('!!! note ""\n    Why?\n    {{ q }}\n', '<div class="admonition note"><p>Why?</p>[field]</div>'),
        ("Write `{{ q }}`.\n\n{{ q }}", "<p>Write <code>{{ q }}</code>.</p>[field]"),
    ],
)
def test_a_question_stands_where_the_prompt_names_it(engine, prompt, html):
    assert page_of(engine, prompt).replace(" ", "") == html.replace(" ", "")


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        ("Why?", r"prompt.md: The question `q` \(cases.py, line 2\) stands nowhere"),
        ("```\n{{ q }}\n```", "`q` .* stands nowhere"),
        ("{{ q }}\n\n{{ q }}", "prompt.md, line 8: The question `q` stands more than once"),
        ("{{ q }}\n\n{{ gone }}", "prompt.md, line 8: The prompt asks for `gone`"),
        ("{{ q }}\n\nWhy?\n{{ gone }}", "prompt.md, line 9: The prompt asks for `gone`"),
    ],
)
def test_a_question_must_stand_once(engine, prompt, message):
    with pytest.raises(ExerciseError, match=message):
        page_of(engine, prompt)
