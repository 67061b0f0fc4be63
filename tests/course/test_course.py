import re

import pytest

from benchmarks import statistical_judges
from grader.authoring import mutants
from grader.exercise import folders
from grader.grading import packages
from tests.support import bundled

ORDER = "kruskal kruskal-rapide murs-au-hasard affichage sortie-dfs case-vide permutation joli-labyrinthe".split()
FORMS = "guichet tasser lire-l-heure caisse pluie doublons".split()
ALL = [folder.name for folder in folders.under(folders.BUNDLED)]
# These have large mazes or thousands of draws, for each of their attempts in each variant.
HEAVY = "kruskal-rapide murs-au-hasard sortie-dfs permutation joli-labyrinthe".split()
# Each attempt at these builds several figures or tables. Another exercise of the same kind is checked in `make test`.
HEAVY += "deux-des duree-par-genre labyrinthe-tortue".split()


def attempt(engine, slug, name):
    return engine.grade(bundled(slug), bundled(slug).read(f"attempts/{name}.py"))


def test_the_home_page_lists_the_course_in_teaching_order(school):
    page = school.student.get("/").text
    assert sorted(ORDER, key=lambda slug: page.index(f'"/exercises/{slug}"')) == ORDER
    assert {*ORDER, *FORMS} <= set(ALL)
    assert [slug for slug in ALL if f'"/exercises/{slug}"' not in page] == []


@pytest.mark.parametrize("slug", ORDER)
def test_an_exercise_has_both_languages_and_enough_attempts(slug):
    exercise = bundled(slug)
    assert {"prompt.en.md", "remarks.md", "remarks.en.md", "starter.py"} <= exercise.files.keys()
    right = sum(each.verdict == "passed" for each in exercise.attempts)
    assert right >= 2
    assert len(exercise.attempts) - right >= 5


def test_both_kruskal_exercises_give_the_same_code():
    assert bundled("kruskal").preamble == bundled("kruskal-rapide").preamble


@pytest.mark.not_quick
@pytest.mark.parametrize("slug", statistical_judges.SLUGS)
@pytest.mark.parametrize("seed", [1000, 1001])
def test_a_statistical_judge_holds_on_seeds_outside_the_pool(engine, slug, seed):
    assert set(statistical_judges.tally(engine, slug, seed)) == {(True, True), (False, False)}


def test_a_path_is_drawn_with_its_first_illegal_step(engine):
    detail = attempt(engine, "sortie-dfs", "wrong.keeps-dead-ends").detail
    assert 'class="bad"' in detail.figures[-1].svg
    assert "no passage leads" in detail.figures[-1].text.en


def test_a_biased_permutation_shows_its_24_frequencies(engine):
    (figure,) = attempt(engine, "permutation", "wrong.swap-with-any").detail.figures
    assert figure.svg.count("<rect") == 24
    assert sum(map(int, figure.text.en.split()[1::2])) == 6000


def test_a_kruskal_maze_is_not_depth_first(engine):
    assert "no depth-first search gives it" in attempt(engine, "joli-labyrinthe", "wrong.kruskal").message.en


@pytest.mark.not_quick
def test_the_full_scan_costs_the_same_steps_on_any_machine(engine):
    report = attempt(engine, "kruskal-rapide", "timeout.full-scan")
    case = next(case for case in report.cases if case.cost)
    rows, columns = map(int, re.findall(r"\d+", case.call))
    cells = rows * columns
    walls, merges = 2 * cells - rows - columns, cells - 1
    assert case.cost.steps == 1 + walls + merges * (rows + cells)
    assert report.detail.explanation.rule == "steps"


@pytest.mark.long
@pytest.mark.parametrize("slug", ALL)
def test_every_mutant_is_caught_or_listed_as_equivalent(engine, slug):
    trial = mutants.trial(engine, bundled(slug), workers=2)
    assert trial.total > (5 if slug in ORDER + FORMS else 1)  # With numpy or pandas, a reference may be one line.
    assert [each.en for each in trial.problems] == []


def long_if_heavy(slug):
    return pytest.param(slug, marks=[pytest.mark.long] if slug in HEAVY else [])


@pytest.mark.not_quick
@pytest.mark.parametrize("kind", ["native", pytest.param("wasi", marks=pytest.mark.long)])  # It needs a second build.
@pytest.mark.parametrize("slug", [long_if_heavy(slug) for slug in ALL])
def test_every_bundled_exercise_passes_check_where_its_packages_are_offered(checks, kind, slug):
    lack = packages.why_unavailable(checks.engine.sandbox, bundled(slug))
    assert checks.check(bundled(slug)) == ([lack] if lack and kind == "wasi" else [])
