"""Finds the students in a table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.classroom import names
from grader.classroom.errors import RefusedError
from grader.classroom.roster.sheets import Rows
from grader.i18n import Text, say

# Folded, and the best first.
_HEADERS = {
    "last": "nom.de.famille nom noms last.name lastname surname family.name nom.d.usage nom.de.l.eleve nom.eleve",
    "first": "prenom prenoms prenom.s first.name firstname given.name forename prenom.1 prenom.eleve prenom.de.l.eleve",
    "last_first": "eleves eleve eleve.s nom.prenom nom.et.prenom noms.prenoms noms.et.prenoms "
    "etudiant etudiants identite",
    "first_last": "prenom.nom prenom.et.nom nom.complet name names full.name student students pupil pupils",
    "id": "numero.d.identification id.number idnumber id identifiant numero.etudiant student.id",
    "mail": "adresse.de.courriel email.address",  # Moodle's own labels: no other list's addresses are kept.
    "group": "classe classe.s classes classe.de.rattachement class division groupes groups groupe group",
    "role": "type profil role roles",
}
_PUPILS = {"eleve", "eleves", "etudiant", "etudiante", "student", "pupil", "apprenant"}
_ADULTS = {"enseignant", "professeur", "parent", "responsable", "personnel", "invite", "teacher", "relative", "guest"}
_TITLES = {"liste", "list", "classe", "class", "eleves", "students", "export", "total", "effectif", "sep", "groupe"}
_PARTICLES = {"al", "ben", "da", "de", "del", "des", "di", "dos", "du", "el", "la", "le", "saint", "van", "von"}


@dataclass(frozen=True)
class Entry:
    last_name: str
    first_name: str
    external_id: str = ""
    group: str = ""

    @property
    def key(self) -> str:
        return names.key(f"{self.first_name} {self.last_name}")


@dataclass(frozen=True)
class Roster:
    """`notes` name the lines that were left out or guessed at."""

    entries: list[Entry]
    notes: list[Text]


def _columns(row: Sequence[str]) -> dict[str, int]:
    """What each column holds, if `row` is a header."""
    folded = [names.fold(cell) for cell in row]
    found = {}
    for kind, labels in _HEADERS.items():
        if label := next((label for label in labels.split() if label in folded), None):
            found[kind] = folded.index(label)
    whole = [kind for kind in ("last_first", "first_last", "last") if kind in found]
    if "first" in found and whole:
        found["last"] = found[whole[-1]]
    elif whole:
        found["whole"] = found[whole[0]]
    return found if whole else {}


def _is_capitals(word: str) -> bool:
    return re.sub("^(d['’]|Mc|Mac)", "", word).isupper()


def _split(name: str, *, last_first: bool) -> tuple[str, str, bool]:
    """The last name, the first name, and whether that is a guess."""
    if "," in name:
        last, _, first = name.partition(",")
        return last.strip(), first.strip(), False
    words = name.split()
    if len(words) == 1:
        return "", name, False
    capitals = [n for n, word in enumerate(words) if _is_capitals(word) and not re.fullmatch(r"\w\.", word)]
    if capitals and len(capitals) < len(words):
        start = capitals[0]
        while start and words[start - 1].lower() in _PARTICLES and words[start - 1].islower():
            start -= 1
        if start:
            return " ".join(words[start:]), " ".join(words[:start]), False
        if capitals[-1] < len(words) - 1:
            return " ".join(words[: capitals[-1] + 1]), " ".join(words[capitals[-1] + 1 :]), False
    if not last_first:
        return " ".join(words[1:]), words[0], len(words) > 2
    cut = 1 + next((n for n, word in enumerate(words[:-1]) if word.lower() not in _PARTICLES), len(words) - 2)
    return " ".join(words[:cut]), " ".join(words[cut:]), cut < len(words) - 1


def _is_name(text: str) -> bool:
    return bool(names.fold(text)) and not re.search(r"[\d@:;\ufffd]", text)


def _is_remark(text: str) -> bool:
    words = set(names.fold(text).split("."))
    return text.startswith("#") or bool(words & _TITLES) or not any(map(str.isalpha, text))


def _bad_line(number: int, text: str) -> RefusedError:
    if "\ufffd" in text or "Ã©" in text:
        return RefusedError(say("Line %(line)s has damaged accents: export the list again.", line=number))
    return RefusedError(say("Line %(line)s does not hold a student's name: `%(text)s`.", line=number, text=text[:80]))


class _Reader:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.notes: list[Text] = []

    def skip(self, number: int) -> None:
        self.notes.append(say("Line %(line)s was left out: it is not a student.", line=number))

    def add(self, number: int, last: str, first: str, is_guess: bool, external_id: str = "", group: str = "") -> None:
        text = f"{last} {first}".strip()
        if not names.fold(first) or "\ufffd" in text or "Ã©" in text or max(len(last), len(first)) > names.MAX_NAME:
            raise _bad_line(number, text)
        if is_guess:
            self.notes.append(say("Line %(line)s: check that `%(last)s` is the last name.", line=number, last=last))
        self.entries.append(Entry(last, first, external_id[: names.MAX_NAME], group[: names.MAX_NAME]))

    def table(self, rows: Rows, header: int) -> None:
        columns = _columns(rows[header])
        numbered = [(number, row) for number, row in enumerate(rows, 1) if number > header + 1 and any(row)]
        records = {n: {kind: (row[at:] or [""])[0] for kind, at in columns.items()} for n, row in numbered}
        identifier = "id" if any(each.get("id") for each in records.values()) else "mail"
        if all(each.get("mail") for each in records.values()) and not all(each.get("id") for each in records.values()):
            identifier = "mail"
        for number, row in numbered:
            cells, filled = records[number], list(filter(None, row))
            roles = set(names.fold(cells.get("role", "")).split("."))
            name = cells["whole"] if "whole" in cells else f"{cells['last']} {cells['first']}".strip()
            is_footer = _is_remark(filled[0]) and not (_is_name(name) and not _is_remark(name))
            if _columns(row) == columns or is_footer or (roles & _ADULTS and not roles & _PUPILS):
                self.skip(number)
            elif not any(map(str.isalpha, name)) or (len(filled) == 1 and not _is_name(name)):
                raise _bad_line(number, name)
            else:
                last_first = "last_first" in columns or "first_last" not in columns
                parts = (
                    _split(name, last_first=last_first) if "whole" in cells else (cells["last"], cells["first"], False)
                )
                self.add(number, *parts, cells.get(identifier, ""), cells.get("group", ""))

    def plain(self, rows: Rows) -> None:
        lines: dict[int, list[str]] = {}
        for number, row in enumerate(rows, 1):
            cells = [re.sub(r"^(\d+[.)]|[-•*]) +", "", cell) for cell in row if cell and not cell.isdecimal()]
            text = " ".join(cells)
            if text and (_is_remark(text) or not (lines or _is_name(text))):
                self.skip(number)
            elif len(cells) > 2:
                raise RefusedError(say("No column of names was found. Head one `Nom` and another `Prénom`."))
            elif text and not _is_name(text):
                raise _bad_line(number, text)
            elif text:
                lines[number] = cells
        # A class list is sorted by last name, which tells which comes first when capitals do not.
        starts = [names.fold(cells[0]) for cells in lines.values()]
        is_sorted = len(starts) > 2 and starts == sorted(starts)
        is_told = True
        for number, cells in lines.items():
            text = " ".join(cells)
            is_told &= "," in text or 0 < sum(map(_is_capitals, text.split())) < len(text.split())
            if len(cells) == 2:
                last, first = reversed(cells) if _is_capitals(cells[1]) and not _is_capitals(cells[0]) else cells
                self.add(number, last, first, False)
            else:
                self.add(number, *_split(text, last_first=is_sorted or text.isupper() or text.islower()))
        if self.entries and not is_told:
            self.notes.append(say("The list has no header: check that last and first names are the right way round."))


def read(readings: Sequence[Rows]) -> Roster:
    """Of the ways to see the table, takes the one whose header says the most."""
    headers = [(len(set(_columns(row).values())), rows, n) for rows in readings for n, row in enumerate(rows[:50])]
    known, rows, header = max(headers, key=lambda each: each[0], default=(0, [], 0))
    reader = _Reader()
    if known:
        reader.table(rows, header)
    else:
        reader.plain(max(readings, key=lambda rows: sum(bool(cell) for row in rows for cell in row), default=[]))
    if not reader.entries:
        raise RefusedError(say("There is no student in this list: it needs a column of names, with rows below."))
    return Roster(reader.entries, reader.notes)
