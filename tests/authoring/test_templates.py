"""The exercises that `grader new` and the site start from."""

import pytest
from click.testing import CliRunner

from grader.authoring import fitness, scaffold, template_leftovers
from grader.authoring.scaffold import Kind
from grader.cli.main import main
from grader.exercise import folders
from grader.exercise.model import Exercise


@pytest.mark.not_quick
@pytest.mark.parametrize("language", ["fr", pytest.param("en", marks=pytest.mark.long)])
@pytest.mark.parametrize("template", Kind)
def test_a_template_passes_check_with_no_warning(checks, template, language):
    exercise = Exercise("new", scaffold.files("A title", language, template))
    assert [problem.en for problem in checks.check(exercise)] == []
    assert [warning.en for warning in checks.warnings(exercise)] == []


@pytest.mark.parametrize("template", Kind)
def test_new_writes_a_template_in_one_language_under_the_folders_name(tmp_path, template):
    exercises = {}
    for language in ("fr", "en"):
        folder = tmp_path / language / "mon-exercice"
        done = CliRunner().invoke(main, ["new", str(folder), "--kind", template.value, "--lang", language])
        assert done.exit_code == 0, done.output
        exercises[language] = folders.load(folder)
    french, english = exercises.values()
    assert french.title.fr == english.title.en == "Mon exercice"
    assert french.prompt("fr") != english.prompt("en")
    assert french.files.keys() == english.files.keys()
    assert not [name for name in english.files if ".en." in name]
    assert bool(french.starter) == (template is not Kind.QUIZ)
    assert fitness.has_hidden_cases(french.files)


@pytest.mark.parametrize("template", [kind for kind in Kind if kind is not Kind.QUIZ])
def test_what_is_left_of_a_template_beside_another_solution_is_a_warning(template):
    files = scaffold.files("A title", "en", template)
    if template is Kind.SQL:
        files |= {"database.sql": b"CREATE TABLE t (n);", "solution.sql": b"SELECT n FROM t;"}
    else:
        solution_names = [name for name in files if name.startswith("solution")]
        files |= {name: files[name].replace(b"def ", b"def another_") for name in solution_names}
        files = {name: content.replace(b"import mean", b"import another_mean") for name, content in files.items()}
    places = [warning.file for warning in template_leftovers.warnings(Exercise("new", files))]
    assert places == (["prompt.md", "starter.sql"] if template is Kind.SQL else ["prompt.md"])


def test_new_names_the_kinds_when_it_is_given_another(tmp_path):
    done = CliRunner().invoke(main, ["new", str(tmp_path / "new"), "--kind", "sound"])
    assert done.exit_code == 2
    assert all(f"'{template}'" in done.output for template in Kind)
    assert not (tmp_path / "new").exists()
