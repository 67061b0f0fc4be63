import base64
import re

import pytest

from grader.grading.statement import statement
from tests.authoring.other_samples import PIXEL, TRIPLE, import_files, import_one
from tests.authoring.other_samples import moodle_export as export
from tests.authoring.other_samples import moodle_question as question
from tests.authoring.other_samples import moodle_test as case


@pytest.fixture
def imported(checks, tmp_path):
    return lambda *questions: import_one(checks, tmp_path, {"banque.xml": export(*questions)})


def test_a_question_keeps_its_statement_its_marks_and_its_hidden_tests(imported, engine):
    html = (
        r"<h1>But</h1><p>Écrire <tt>triple</tt> : \(3 \times n_1\), pour 0&lt;n et 2*n*3, de 3$ à 12$, &lt;b&gt;.</p>"
        '<pre>def f():<br>&nbsp; &nbsp; pass</pre><img src="@@PLUGINFILE@@/sch%C3%A9ma%201.png?time=1" alt="Schéma">'
    )
    exercise, warnings = imported(
        question(
            "Tripler",
            case("n = 2\nprint(triple(n))", "6  \n\n", useasexample=1),
            case("print(triple(n + 3))", "15", display="HIDE_IF_SUCCEED", mark="3.0"),
            html=html,
            images=f'<file name="schéma 1.png" path="/" encoding="base64">{PIXEL}</file>',
            allornothing="0",
            answerpreload="def triple(n):\n    pass",
            penaltyregime="10, 20, ...",
            cputimelimitsecs="3",
        )
    )
    (block,) = statement(engine.key(exercise, 0), "fr")
    for kept in ("<code>triple</code>", "<math", "0&lt;n et 2*n*3, de 3$ à 12$, &lt;b&gt;.", "data:image/png"):
        assert kept in block.html
    assert "def f():\n    pass" in exercise.prompt("fr") and "print(triple(n))" in exercise.prompt("fr")
    assert "n + 3" not in exercise.prompt("fr")
    assert (exercise.slug[-7:], exercise.title.fr, exercise.settings.limits.time) == ("tripler", "Tripler", 3)
    assert exercise.starter == "def triple(n):\n    pass\n"
    assert [entry.case.shown for entry in engine.key(exercise, 0).entries] == [True, False]
    assert engine.grade(exercise, "def triple(n):\n    return 6").score == 0.25
    assert "penaltyregime: 10, 20" in warnings and "HIDE_IF_SUCCEED" in warnings and "not fit" not in warnings


def test_a_program_that_reads_is_run_whole_and_must_stay_silent_where_the_answer_does(imported, engine):
    answer = "name = input('Nom ? ')\nif name != 'fin':\n    print('Salut', name)"
    tests = case(stdin="Ada", expected="Nom ? Ada\nSalut Ada"), case(stdin="fin", expected="Nom ? fin")
    exercise, warnings = imported(question("Saluer", *tests, coderunnertype="python3_w_input", answer=answer))
    assert engine.grade(exercise, answer.replace("Nom ? ", "")).verdict == "passed"
    assert engine.grade(exercise, "print('Salut', input())").verdict == "wrong"
    assert "prompts of `input()`" in warnings


def test_a_template_that_surrounds_the_answer_is_honoured_with_its_files(imported, engine):
    template = (
        "FACTOR = {{ QUESTION.parameters.factor }}\n{{ QUESTION.globalextra }}\n{{ STUDENT_ANSWER }}\n"
        'SEPARATOR = "#<ab>#"\n{% for TEST in TESTCASES %}\n{{ TEST.extra }}\nprint(repr({{ TEST.testcode }}))\n'
        "{% if not loop.last %}\nprint(SEPARATOR)\n{% endif %}\n{% endfor %}"
    )
    contents = {"mot.txt": b"ab", "outils.py": b"def lire(f):\n    return f.read()", "base.db": b"\0"}
    files = [f'<file name="{name}">{base64.b64encode(content).decode()}</file>' for name, content in contents.items()]
    answer = "from outils import lire\ndef repete(nom):\n    return lire(open(nom)) * FACTOR + FIN"
    fields = {"template": template, "templateparams": '{"factor": 2}', "globalextra": "FIN = '!'", "answer": answer}
    exercise, warnings = imported(
        question("Répéter", case("repete(nom)", "'abab!'", extra="nom = 'mot.txt'"), *files, **fields)
    )
    assert engine.grade(exercise, "def repete(nom):\n    return open(nom).read() * FACTOR + FIN").verdict == "passed"
    assert engine.grade(exercise, "def repete(nom):\n    return 'abab'").verdict == "wrong"
    assert "`base.db` was left out" in warnings and "Moodle's was not carried over" not in warnings


def test_the_rules_of_a_school_s_own_type_are_kept_or_named(imported, engine):
    prototype = question(
        "Type",
        coderunnertype="python3_lycee",
        prototypetype="2",
        language="python3",
        template="style('''{{ STUDENT_ANSWER }}''')",
    )
    parameters = """{
        "proscribedfunctions": ["sum"], "proscribedconstructs": ["for", "slice"],
        "requiredconstructs": ["return"], "maxfunctionlength": 3
    }"""
    exercise, warnings = imported(
        prototype, question("Tripler", coderunnertype="python3_lycee", templateparams=parameters)
    )
    assert (exercise.settings.bans, exercise.settings.requires) == (("sum", "for"), ("return",))
    assert engine.grade(exercise, "def triple(n):\n    return sum([n] * 3)").verdict == "forbidden"
    for named in ("`python3_lycee` was not carried over", "maxfunctionlength: 3", "slice"):
        assert named in warnings


@pytest.mark.parametrize(
    ("grader", "expected"), [("NearEqualityGrader", "total   6"), ("RegexGrader", r"(?i)^total +6$")]
)
def test_a_lenient_grader_stays_lenient(imported, engine, grader, expected):
    answer = "def bilan(n):\n    print('Total', 3 * n)"
    exercise, _warnings = imported(question("Bilan", case("bilan(2)", expected), grader=grader, answer=answer))
    programs = [answer.replace("Total", "TOTAL "), answer.replace("3", "4")]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong"]


def test_a_question_that_twig_draws_gets_one_draw(imported, checks, engine, tmp_path):
    parameters = """{
        {% set kind = random([{name: 'fois', factor: 2 + random(3)}, {name: 'produit', factor: random(6, 9)}]) %}
        {% set numbers = [] %}{% for i in 1..3 %}{% set numbers = numbers | merge([i * 10]) %}{% endfor %}
        "name": "{{ kind.name }}", "k": {{ kind.factor }}, "numbers": "{{ numbers | slice(1, 2) | json_encode }}"
    }"""
    drawn = question(
        "Fois {{ k }}",
        case("print({{ name }}(sum({{ numbers }})), -{{ name }}(1))", "{{ 50 * k }} {{ -k }}"),
        html="<p>Écrire <code>{{ name }}</code>.</p>",
        templateparams=parameters,
        twigall="1",
        answer="def {{ name }}(n):\n    return {{ k }} * n",
    )
    exercise, warnings = imported(drawn)
    name, factor = re.search(r"`(fois|produit)`", exercise.prompt("fr"))[1], int(exercise.title.fr.split()[1])
    programs = [f"def {name}(n):\n    return n * {factor + error}" for error in (0, 1)]
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong"]
    assert "all get the same draw" in warnings and "not carried over" not in warnings
    assert import_one(checks, tmp_path / "again", {"banque.xml": export(drawn)})[0].files == exercise.files


def test_a_test_builds_on_earlier_ones_whatever_they_print(imported, engine):
    answer = "print('Prêt')\ndef ajouter(t, n):\n    t.append(n)\n    print(len(t))"
    tests = case("t = []\najouter(t, 5)", "Prêt\n1"), case("ajouter(t, 6)\nprint(t)", "2\n[5, 6]")
    exercise, _warnings = imported(question("Ajouter", *tests, answer=answer))
    programs = [answer.replace("t.append(n)", new) for new in ("t += [n]", "t.insert(0, n)")]
    programs.append(answer.replace("Prêt", "Non"))
    assert [engine.grade(exercise, program).verdict for program in programs] == ["passed", "wrong", "wrong"]


REFUSED = {
    "written for c_function": question("C", coderunnertype="c_function"),
    "written for python2": question("Ancien", coderunnertype="python2"),
    "`multichoice` question": question("QCM", kind="multichoice"),
    "no solution": question("Vide", answer=""),
    "expects `7`, and the answer gives `6`": question("Faux", case("print(triple(2))", "7")),
    "`{% if IS_PRECHECK %}`": question("Modèle", template="{{ STUDENT_ANSWER }}\n{% if IS_PRECHECK %}x{% endif %}"),
    "cannot be followed here: `{{ STUDENT.id }}`": question("Élève", templateparams='{"n": {{ STUDENT.id }} }'),
    "cannot be followed here: `{% for": question(
        "Sans fin", templateparams="{% for i in 1..3000 %}{% for j in 1..3000 %}{% endfor %}{% endfor %}{}"
    ),
    "cannot be followed here: `{% set": question(
        "Énorme", templateparams='{% set t = "a" %}{% for i in 1..99 %}{% set t = t ~ t %}{% endfor %}{}'
    ),
    "cannot be followed here: `{{ ''": question("Objet", templateparams="{{ ''.__class__ }}"),
    "`{{ TEST.extra }}`": question("Avant", template="{{ TEST.extra }}\n{{ STUDENT_ANSWER }}"),
    "__student_answer__": question("Texte", case("print('for' in __student_answer__)", "False")),
    "TemplateGrader": question("Notes", grader="TemplateGrader"),
}


def test_every_question_is_accounted_for(checks, tmp_path):
    others = question("Dossier", kind="category"), question("Tripler"), question("Tripler", answer=TRIPLE + "# Bis")
    results = import_files(checks, tmp_path, {"banque.xml": export(*REFUSED.values(), *others)})
    assert len(results) == len(REFUSED) + 2
    for cause, result in zip(REFUSED, results, strict=False):
        assert cause in result.problems[0].en
    assert len({result.exercise.slug for result in results[-2:]}) == 2


def test_a_damaged_or_hostile_export_is_refused(checks, tmp_path):
    files = {"a.xml": export(question("Tripler"))[:-20], "b.xml": '<!DOCTYPE quiz [<!ENTITY a "a">]><quiz>&a;</quiz>'}
    cut, hostile = import_files(checks, tmp_path, files)
    assert cut.problems[0].line and "not valid XML" in cut.problems[0].en and "entities" in hostile.problems[0].en
