import json
import re
import subprocess

import pytest

from benchmarks import statistical_judges
from grader.classroom.library.cards import Card
from grader.exercise import chapters, folders, hints
from grader.grading import packages
from tests.processes import GRADER
from tests.support import bundled

ORDER = "kruskal kruskal-rapide murs-au-hasard affichage sortie-dfs case-vide permutation joli-labyrinthe".split()
FORMS = "guichet tasser lire-l-heure caisse pluie doublons".split()
ALL = [folder.name for folder in folders.under(folders.BUNDLED)]
# `make test` checks one light exercise of each kind, and `make long` checks all the others.
SAMPLE = "age-en-2050 kruskal guichet pluie polygone emprunts negatif syracuse taille-et-hauteur velos".split()
CHAPTERS = chapters.read(folders.BUNDLED)


def attempt(engine, slug, name):
    return engine.grade(bundled(slug), bundled(slug).read(f"attempts/{name}.py"))


def test_the_home_page_lists_the_course_in_teaching_order(school):
    page = school.student.get("/").text
    assert sorted(ORDER, key=lambda slug: page.index(f'"/exercises/{slug}"')) == ORDER
    assert {*ORDER, *FORMS} <= set(ALL)
    assert [slug for slug in ALL if f'"/exercises/{slug}"' not in page] == []


def test_each_exercise_is_in_one_chapter_and_the_year_has_eighty_at_least():
    in_chapters = [slug for chapter in CHAPTERS for slug in chapter.slugs]
    assert sorted(in_chapters) == sorted(ALL)
    assert len(ALL) >= 80
    assert all(chapter.summary.fr != chapter.summary.en for chapter in CHAPTERS)


def shortcomings(exercise):
    card, cases = Card.of(exercise), exercise.read("cases.py")
    wrong = [attempt for attempt in exercise.attempts if attempt.verdict != "passed"]
    right = [attempt for attempt in exercise.attempts if attempt.verdict == "passed"]
    messages = {attempt.message for attempt in wrong if attempt.message and attempt.message.fr != attempt.message.en}
    french_hints, english_hints = hints.texts(exercise, "fr"), hints.texts(exercise, "en")
    holds = {
        "translated": {"prompt.en.md", "remarks.md", "remarks.en.md", "hints.en.md"} <= exercise.files.keys(),
        "described": card.level and card.difficulty and card.tags,
        "hints": len(french_hints) == len(english_hints) >= 2,
        "hidden seeded cases": "hide" in cases
        and any(re.search(r"\brng\.", source) for source in (cases, *exercise.helpers.values())),
        "two mistakes with their messages": len(messages) >= 2,
        "another right program": any(attempt.source != exercise.solution for attempt in right),
    }
    return [name for name, fact in holds.items() if not fact]


def test_each_exercise_has_all_that_the_course_promises():
    assert {slug: lacks for slug in ALL if (lacks := shortcomings(bundled(slug)))} == {}


def test_a_tag_has_one_translation_in_the_whole_course():
    tags = {tag for slug in ALL for tag in Card.of(bundled(slug)).tags}
    assert len({tag.fr for tag in tags}) == len({tag.en for tag in tags}) == len(tags)
    assert {"boucles": "loops", "arbres": "trees"}.items() <= {tag.fr: tag.en for tag in tags}.items()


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
@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.key)
def test_a_chapter_passes_check_with_mutants_and_has_no_warning(chapter, tmp_path):
    command = [*GRADER, "check", "--mutants", "--json", "--lang", "en", *chapter.slugs]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    print(*((result["exercise"], result.get("mutants")) for result in results), sep="\n")
    findings = {result["exercise"]: result["problems"] + result["warnings"] for result in results}
    assert findings == {slug: [] for slug in chapter.slugs}, done.stderr
    for result in results:  # A first program may be one line.
        assert result["mutants"]["total"] > (5 if result["exercise"] in ORDER + FORMS else 0)


@pytest.mark.not_quick
@pytest.mark.parametrize("slug", SAMPLE)
def test_an_exercise_of_each_kind_passes_check(checks, slug):
    assert checks.check(bundled(slug)) == []


@pytest.mark.long  # It needs a second build.
@pytest.mark.parametrize("kind", ["wasi"])
@pytest.mark.parametrize("slug", ALL)
def test_every_exercise_passes_check_in_wasi_unless_it_needs_packages(checks, kind, slug):
    lack = packages.why_unavailable(checks.engine.sandbox, bundled(slug))
    assert checks.check(bundled(slug)) == ([lack] if lack else [])
