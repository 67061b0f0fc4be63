"""What a file's name says of it: whether it is a statement, a solution or a test, and of which exercise."""

import re
from pathlib import Path

from anyascii import anyascii

# A course site hides its corrections in a folder with such a name.
HIDDEN_FOLDER = re.compile("[0-9a-f]{32}")

_PAGE_SUFFIXES = (".md", ".txt", ".rst")
_STATEMENT = r"([ée]nonc[ée]s?|sujets?|statements?|questions?|instructions)"
_STATEMENT_WORD = re.compile(rf"(?i)(?<![a-z]){_STATEMENT}(?![a-z])")
_WHOLE_STATEMENT = re.compile(rf"(?i){_STATEMENT}|prompt|readme|index")
_SOLUTION = re.compile(
    r"(?i)corrections?|corrig[ée]e?s?|(?<!r[ée])solutions?|(?<![a-z])(corr|sol|soluce|answers?)(?![a-z])"
)
_OTHER_ROLE = re.compile(r"(?i)(?<![a-z])(tests?|vis_rem|rem|starter|stub|[ée]l[èe]ve)(?![a-z])")
_TEST = re.compile(r"tests?(_.*)?\.py|.*_tests?\.py")
_EXERCISE = r"(exerci[cs]es?|exos?|ex|probl[èe]me?|task|tp|td|q)"
_NUMBERED = re.compile(rf"(?i)(?<![a-z])({_EXERCISE}|{_STATEMENT})[ _.-]*\d")
_UNNUMBERED = re.compile(r"(?i)(?<![a-z])(exerci[cs]e|exo|[ée]nonc[ée]|sujet|statement)(?![a-z])")


def is_page(path: Path) -> bool:
    return path.suffix.lower() in _PAGE_SUFFIXES


def is_test(path: Path) -> bool:
    return bool(_TEST.fullmatch(path.name))


def says_solution(name: str) -> bool:
    return bool(_SOLUTION.search(name))


def is_solution(path: Path) -> bool:
    return path.suffix in (".py", ".md") and says_solution(path.stem)


def is_statement(path: Path) -> bool:
    """Say whether a file is called `enonce.md`, `README.md` or the like, and nothing more."""
    return bool(_WHOLE_STATEMENT.fullmatch(path.stem))


def is_numbered(name: str) -> bool:
    """Say whether a name is that of one exercise in a series, as `ex3` and `sujet_12` are."""
    return bool(_NUMBERED.search(name))


def names_an_exercise(path: Path) -> bool:
    return is_numbered(path.stem) or bool(_UNNUMBERED.search(path.stem))


def stem_without_role(path: Path) -> str:
    return _OTHER_ROLE.sub("", _SOLUTION.sub("", path.stem)).strip("_-. ")


def label(path: Path) -> str:
    """Return what the files of one exercise have in common: `3` for `ex3.md`, `ex3_corr.py` and `Corrigé 03.py`.

    It is empty for a name such as `enonce.md` or `exo.py`, which only its folder tells from others.
    """
    if is_statement(path):
        return ""
    words = anyascii(_STATEMENT_WORD.sub("", stem_without_role(path))).lower()
    words = re.sub(rf"^[^a-z0-9]*{_EXERCISE}(?![a-z])", "", words)
    return "-".join(word.lstrip("0") or "0" for word in re.findall(r"[a-z]+|\d+", words))
