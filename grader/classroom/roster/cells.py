"""Tells what a cell holds from its text alone: a name, a class, a role or a remark."""

import re
from collections.abc import Callable, Sequence

from grader.classroom import names
from grader.classroom.roster import whole_names

_ROW_NUMBER_OR_BULLET = re.compile(r"^(\d+ ?[-–.)/°] *|\d+ +|[-–•*] +)(?=[^\W\d])")
_CLASS = re.compile(
    r"[1-6] ?[^\W\d]{1,5}([ -]?\w{1,5}){0,2}"  # 1G3, 2nde 4, 1re NSI
    r"|T(le|erm)?[ -]?[A-Z]{0,4} ?\d{1,2}|T[A-H]"  # TG2, Tle 4, TB
    r"|(?i:seconde|premi[eè]re|terminale|bts|cpge|mpsi|mp2i|pcsi|ptsi|bcpst)( .{1,10})?"
)
_DAMAGED_ACCENT = re.compile(
    r"[\ufffd‚ƒ†‡ˆ‰‹˜™√]|\w•"  # No name has these signs.
    r"|Ã[^\w\s,-]"  # UTF-8 that was read as Windows-1252.
    r"|[a-z][ŽŠŸŒ]|\w[ŽŠŸŒ][a-z]"  # Mac Roman or cp850 that was read as Windows-1252.
)
# What lists say of a student beside the name: sex, form of address, meals, yes or no.
_DETAILS = set(
    "fille garcon feminin masculin femme homme female male girl boy mr mrs ms miss mme mlle monsieur madame "
    "externe interne demi.pensionnaire dp ext int oui non yes no true false vrai faux present absent nsi snt".split()
)
_PUPIL_ROLES = set(
    "eleve eleves etudiant etudiante etudiants apprenant apprenante apprenti apprentie delegue deleguee stagiaire "
    "scolaire redoublant redoublante "
    "student students pupil learner".split()
)
_STAFF_ROLES = set(
    "enseignant enseignante enseignants professeur professeure professeurs prof formateur formatrice tuteur tutrice "
    "intervenant intervenante assistant assistante correcteur correctrice surveillant surveillante documentaliste "
    "cpe aed aesh proviseur proviseure principal principale directeur directrice direction secretaire personnel "
    "gestionnaire administrateur administratrice administratif createur concepteur observateur invite "
    "parent parents responsable teacher teachers editingteacher teaching instructor ta professor lecturer tutor "
    "grader marker designer creator coursecreator observer manager admin administrator staff faculty guest "
    "relative guardian".split()
)
# A title or a footer has one of these words. So may a student's name.
_TITLE_WORDS = set(
    "liste list roster classe class eleve eleves etudiants student students pupils export exported exporte total "
    "totaux effectif effectifs sep groupe group moyenne moyennes average mean points maximum minimum bareme "
    "coefficient lycee college annee imprime edite printed generated nom prenom name".split()
)
# These words make a title only together with those above.
_FILLER_WORDS = set(
    "de des du la le les en et par of the by on out possible possibles max test general generale overall nombre "
    "number alphabetique scolaire pronote moodle seconde premiere terminale nsi snt".split()
)


def most(values: Sequence[str], test: Callable[[str], object]) -> bool:
    """Tell whether more than half of the values pass the test."""
    passed = sum(1 for value in values if test(value))
    return 2 * passed > len(values)


def has_letter(text: str) -> bool:
    """Tell whether the text has a letter, of any alphabet."""
    return any(character.isalpha() for character in text)


def has_digit(text: str) -> bool:
    """Tell whether the text has a digit."""
    return any(character.isdigit() for character in text)


def has_several_words(text: str) -> bool:
    """Tell whether the text, which is tidy, has two words or more."""
    return " " in text


def has_damaged_accent(text: str) -> bool:
    """Tell whether the text has what an accent becomes when it is read in the wrong encoding."""
    return bool(_DAMAGED_ACCENT.search(text))


def without_row_number(cell: str) -> str:
    """Return `ABADIE Léa` for `1 ABADIE Léa`, `1. ABADIE Léa` or `- ABADIE Léa`."""
    return _ROW_NUMBER_OR_BULLET.sub("", cell)


def could_be_name(text: str) -> bool:
    """Tell whether the text has letters, and nothing that a name never has."""
    return has_letter(text) and not re.search(r"[\d@:;=|_]", text)


def looks_like_name(cell: str) -> bool:
    """Tell whether the cell is more likely a name than anything else. It may be wrong: ask it of a whole column."""
    name = without_row_number(cell)
    is_detail = len(names.fold(name)) < 2 or names.fold(name) in _DETAILS
    return could_be_name(name) and not (is_detail or looks_like_class(cell) or looks_like_role(cell))


def looks_like_class(cell: str) -> bool:
    """Tell whether the cell is written as French schools name their classes."""
    rest = without_row_number(cell)
    is_numbered_name = rest != cell and len(rest) > 1 and could_be_name(rest)
    return bool(_CLASS.fullmatch(cell)) and not is_numbered_name


def looks_like_role(cell: str) -> bool:
    """Tell whether the cell is a role and nothing else, unlike `PARENT Léa`."""
    return _role_words(cell) <= _PUPIL_ROLES | _STAFF_ROLES


def is_pupil_role(cell: str) -> bool:
    """Tell whether one of the roles in the cell is a pupil's. `Parent d'élève` and `Student assistant` are not."""
    roles = [_role_words(role) for role in re.split("[,;/|]", cell)]
    return any(words & _PUPIL_ROLES and not words & _STAFF_ROLES for words in roles)


def is_staff_role(cell: str) -> bool:
    """Tell whether the cell names an adult's role."""
    return bool(_role_words(cell) & _STAFF_ROLES)


def _role_words(role: str) -> set[str]:
    # Canvas writes `StudentEnrollment` and `TaEnrollment`.
    return {word.removesuffix("enrollment") for word in names.fold(role).split(".")}


def has_title_word(text: str) -> bool:
    """Tell whether the text has a word that titles and footers use."""
    return not _TITLE_WORDS.isdisjoint(names.fold(text).split("."))


def is_remark(text: str) -> bool:
    """Tell whether the text is a title, a footer or a comment, such as `Total : 28`. `TOTAL Léa` is none."""
    if text.startswith("#") or not has_letter(text):
        return True
    if not has_title_word(text):
        return False
    if has_digit(text) or ":" in text:
        return True
    if _is_written_as_name(text):
        return False
    words = names.fold(text).split(".")
    other_words = [word for word in words if len(word) > 1 and word not in _TITLE_WORDS | _FILLER_WORDS]
    starts_as_sentence = len(words) > 2 and words[0] in _TITLE_WORDS and words[1] in _FILLER_WORDS | _TITLE_WORDS
    return starts_as_sentence or not other_words


def _is_written_as_name(text: str) -> bool:
    """Tell whether the text is a last name in capitals and a first name, with its title word in the last name."""
    name = whole_names.split(text, last_comes_first=True)
    is_first_name = name.first.istitle() and not has_title_word(name.first) and not looks_like_class(name.first)
    return name.last.isupper() and is_first_name
