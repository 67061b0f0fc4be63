"""An import keeps each ban and rule of its source, or names it in a warning."""

import pytest

from grader.authoring import fitness
from tests.authoring.other_samples import import_files, import_one
from tests.authoring.samples import EXAMPLE, PUBLIC, RIGHT, SECRET, STUB, sections

SCRIPT = sections(code=STUB, corr=RIGHT, tests=PUBLIC, secrets=SECRET)
PLAIN_MACRO = "# Tripler\n\n{{ IDE('exo') }}\n"
SETTINGS = "args:\n  IDE:\n    SANS: max, .sort\n"
MKDOCS = """\
markdown_extensions:
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
extra:
  interdits: max, .sort
plugins:
  - search
"""
THEME = "  - pyodide_macros:\n      args:\n        IDE:\n          SANS: max, .sort\n"


@pytest.fixture
def site(checks, tmp_path):
    def convert(page, others=None):
        files = {"docs/tp/index.md": page, "docs/tp/exo.py": SCRIPT} | (others or {})
        return import_one(checks, tmp_path, files)

    return convert


@pytest.mark.parametrize(
    ("page", "others"),
    [
        (PLAIN_MACRO, {"docs/tp/.meta.pmt.yml": SETTINGS}),
        (PLAIN_MACRO, {"docs/.meta.pmt.yml": SETTINGS, "docs/tp/.meta.pmt.yml": "args:\n  IDE:\n    MAX: 3"}),
        (PLAIN_MACRO, {"docs/.meta.pmt.yml": SETTINGS.replace("max", "min"), "docs/tp/.meta.pmt.yml": SETTINGS}),
        (PLAIN_MACRO, {"mkdocs.yml": MKDOCS + THEME}),
        (f"---\n{SETTINGS}---\n{PLAIN_MACRO}", {}),
        ("{% set interdits = 'max, .sort' %}\n{{ IDE('exo', SANS=interdits) }}", {}),
        ("{% set un = 'max' %}\n{{ IDE('exo', SANS=un ~ ' .sort') }}", {}),
        ("---\ninterdits: max .sort\n---\n{{ IDE('exo', SANS=page.meta.interdits) }}", {}),
        ("{{ IDE('exo', SANS=interdits) }}", {"mkdocs.yml": MKDOCS}),
        ("{{ IDE(\n    'exo',\n    SANS='max;.sort',\n) }}", {}),
        ("{{IDEv(SANS = \"max \" '.sort', py_name='exo')}}", {}),
        ("{{ IDE('exo', SANS='max .sort') }}", {"docs/.meta.pmt.yml": SETTINGS.replace("max", "min")}),
    ],
)
def test_bans_are_kept_wherever_the_theme_reads_them(site, page, others):
    exercise, warnings = site(page, others)
    assert (exercise.settings.bans, warnings) == (("max", ".sort"), "")
    assert "{" not in exercise.prompt("fr")


@pytest.mark.parametrize(("script", "name"), [("scripts/tris/exo.py", "exo"), ("scripts/tris/a/exo.py", "a/exo")])
def test_a_script_in_the_folder_of_its_page_gets_that_page_and_its_bans(checks, engine, tmp_path, script, name):
    page = "# Tris\n\nTripler.\n\n{{ IDE('NAME', SANS='max') }}".replace("NAME", name)
    files = {"index.md": "# Accueil", "tris.md": page, script: SCRIPT}
    exercise, _ = import_one(checks, tmp_path, files)
    assert exercise.title.fr == "Tris"
    assert engine.grade(exercise, "def triple(n):\n    return max(3 * n, 0)").verdict == "forbidden"


@pytest.mark.parametrize("ban", ["sort", ".sort"])
def test_a_ban_on_a_method_holds_with_or_without_its_dot(site, engine, ban):
    exercise, _ = site(f"{{{{ IDE('exo', SANS='{ban}') }}}}")
    assert engine.grade(exercise, "def triple(n):\n    [n].sort()\n    return 3 * n").verdict == "forbidden"


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("SANS='AST: if'", "The ban on `if` is kept, but here it allows `[x for x in t if x]`"),
        ("SANS='AST: for_comp'", "The ban on `for_comp` is lost"),
        ("SANS='AST: else'", "The ban on `else` is lost"),
        ("SANS='AST: :='", "The ban on `:=` is lost"),
        ("SANS=inconnus", "`SANS` cannot be worked out"),
        ("SANS=', '.join(noms)", "`SANS` cannot be worked out"),
        ("REC_LIMIT=50", "The rule `REC_LIMIT=50` is not kept"),
        ("MODE='no_reveal'", "`MODE=no_reveal` is not kept"),
        ("NOUVEAU=1", "The rule `NOUVEAU=1` is not kept"),
    ],
)
def test_a_rule_that_cannot_be_kept_is_named_with_its_line(site, option, said):
    _, warnings = site(f"# Tripler\n\n{{{{ IDE('exo',\n  {option}) }}}}")
    assert f"docs/tp/index.md, line 4: {said}" in warnings


@pytest.mark.parametrize(
    ("page", "others", "said"),
    [
        (PLAIN_MACRO, {"docs/.meta.pmt.yml": "args:\n  IDE:\n    REC_LIMIT: 50"}, ".meta.pmt.yml, line 3: The rule"),
        (PLAIN_MACRO, {"docs/.meta.pmt.yml": SETTINGS + "  - ["}, ".meta.pmt.yml, line 3: Its settings cannot be read"),
        (PLAIN_MACRO, {"docs/.meta.pmt.yml": SETTINGS.replace("S: ", "S:\u00a0")}, "line 3: Its settings cannot"),
        ("", {}, "No statement was found"),
        ("Une fonction re\u0301cursive.\n\n{{ IDE('exo') }}", {}, "The statement asks for a method in words only"),
        ("{{ IDE('exo', **options) }}", {}, "line 1: `IDE('exo', **options)` cannot be worked out"),
        ("{{ IDE('exo', SANS='max') }}\n\n{{ IDE('exo') }}", {}, "line 1: This macro opens the same script"),
        ("Tripler.\n\n{{ IDE(nom, SANS='max') }}", {}, "line 3: This macro does not name `exo.py`"),
        (PLAIN_MACRO, {"docs/tp/exo.py": SCRIPT + sections(env_term="x = 1\n")}, "The section `env_term` is left out"),
        (
            "{% if long %}{% set a = 'max' %}{% else %}{% set a = 'min' %}{% endif %}\n{{ IDE('exo', SANS=a) }}",
            {},
            "line 2: `SANS` cannot be worked out",
        ),
    ],
)
def test_rules_that_cannot_be_read_are_not_lost_in_silence(site, page, others, said):
    assert said in site(page, others)[1]


def test_a_solution_that_is_never_shown_is_not_opened_by_attempts(site):
    exercise, _ = site("{{ IDE('exo', MAX=2, MODE='no_reveal') }}")
    assert exercise.settings.attempts is None


def test_footnotes_follow_the_part_of_the_page_that_marks_them(checks, tmp_path):
    page = "Un[^un] et `[^a-z]`.\n\n{{ IDE('a') }}\n\n## Suite\n\nDeux[^deux].\n\n{{ IDE('b') }}\n\n"
    notes = "[^un]: Première note.\n[^deux]: Seconde\n    note.\n"
    first, second = import_files(checks, tmp_path, {"index.md": page + notes, "a.py": SCRIPT, "b.py": SCRIPT})
    assert "Un<sup>1</sup> et `[^a-z]`." in first.exercise.prompt("fr")
    assert first.exercise.prompt("fr").strip().endswith("<sup>1</sup> Première note.")
    assert "Seconde\nnote." in second.exercise.prompt("fr")


@pytest.mark.parametrize(
    "sentence",
    [
        "Il est interdit d'utiliser la fonction `max`.",
        "On n'utilisera pas max.",
        "Écrire triple sans utiliser\nla fonction max.",
        "Vous ne devez **pas** utiliser `max`.",
        "La fonction `max` n'est pas autorisée.",
        "On s'interdit `max` et `sorted`.",
        "Ne pas se servir de `max`.",
        "Sans `max` !",
        "Pas de `max` ni de `sorted`.",
        "Do not use `max`.",
        "The built-in max() is not allowed.",
        "Solve it without the `max` function.",
        "No `max`, please.",
    ],
)
def test_a_ban_in_words_is_quoted_with_its_line_and_the_exercise_is_not_fit_for_a_mark(checks, tmp_path, sentence):
    exercise, warnings = import_one(checks, tmp_path, {"enonce.md": f"{EXAMPLE}\n{sentence}\n", "solution.py": RIGHT})
    assert (
        f"enonce.md, line 8: The statement forbids something in words only: “{' '.join(sentence.split())}" in warnings
    )
    assert "not fit for a mark" in warnings
    assert not fitness.has_hidden_cases(exercise.files)


@pytest.mark.parametrize(
    ("starter", "line"),
    [
        ('def triple(n):\n    """Renvoie le triple, sans utiliser de boucle."""\n    ...\n', 3),
        ("def triple(n):\n    ...\n    # Ne pas utiliser max\n", 4),
    ],
)
def test_a_ban_in_the_words_of_a_starter_is_quoted_too(site, starter, line):
    _, warnings = site(PLAIN_MACRO, {"docs/tp/exo.py": SCRIPT.replace(STUB, starter)})
    assert f"docs/tp/exo.py, line {line}: The statement forbids something in words only" in warnings


def test_a_method_that_is_asked_for_in_words_is_named(site):
    assert "add `requires`" in site("Écrire une fonction récursive.\n\n{{ IDE('exo') }}")[1]


@pytest.mark.parametrize(
    "page",
    [
        "N'utilisez pas `max` dans `triple`.\n\n{{ IDE('exo', SANS='max') }}",
        "Le sens interdit est une rue sans issue.\n\n{{ IDE('exo') }}",
        "La liste ne contient pas de `None`.\n\n{{ IDE('exo') }}",
    ],
)
def test_words_that_forbid_nothing_more_than_the_bans_give_no_warning(site, page):
    assert site(page)[1] == ""
