"""Makes sure that an identifier stands for one entry. Two rows with one name and no identifier stay two students."""

from collections import defaultdict
from dataclasses import replace

from grader.classroom.roster.model import Entry
from grader.i18n import Text, say
from grader.store.people import IdentityKind

_Identity = tuple[IdentityKind, str]


def settle(entries_by_line: dict[int, Entry]) -> tuple[list[Entry], list[Text]]:
    """Return the entries without repeated rows and without shared identifiers, and a note for each of those."""
    distinct, repeat_notes = _merge_repeated_rows(entries_by_line)
    entries, sharing_notes = _drop_shared_identifiers(distinct)
    return entries, repeat_notes + sharing_notes


def _identities(entry: Entry) -> list[_Identity]:
    """Return the identities in the form in which they are compared: letter case does not count in an address."""
    return [(kind, value.lower() if kind == IdentityKind.EMAIL else value) for kind, value in entry.identities.items()]


def _have_different_numbers(entry: Entry, other: Entry) -> bool:
    """Tell whether Moodle's ID numbers show two namesakes, whatever else they share."""
    numbers = {entry.identities.get(IdentityKind.MOODLE_ID), other.identities.get(IdentityKind.MOODLE_ID)}
    return len(numbers - {None}) > 1


def _merge_repeated_rows(entries_by_line: dict[int, Entry]) -> tuple[dict[int, Entry], list[Text]]:
    distinct: dict[int, Entry] = {}
    first_lines: dict[tuple[str, _Identity], int] = {}
    notes = []
    for line, entry in entries_by_line.items():
        keys = [(entry.key, identity) for identity in _identities(entry)]
        earlier_lines = [first_lines[key] for key in keys if key in first_lines]
        if earlier_lines and not _have_different_numbers(entry, distinct[earlier_lines[0]]):
            kept_line = earlier_lines[0]
            kept = distinct[kept_line]
            distinct[kept_line] = replace(kept, identities=entry.identities | kept.identities)
            notes.append(say("Line %(line)s was left out: it repeats line %(other)s.", line=line, other=kept_line))
        else:
            kept_line = line
            distinct[line] = entry
        for key in keys:
            first_lines.setdefault(key, kept_line)
    return distinct, notes


def _drop_shared_identifiers(entries_by_line: dict[int, Entry]) -> tuple[list[Entry], list[Text]]:
    lines_by_identity: defaultdict[_Identity, list[int]] = defaultdict(list)
    for line, entry in entries_by_line.items():
        for identity in _identities(entry):
            lines_by_identity[identity].append(line)
    entries = dict(entries_by_line)
    notes = []
    for (shared_kind, value), lines in lines_by_identity.items():
        if len(lines) == 1:
            continue
        for line in lines:
            identities = dict(entries[line].identities)
            del identities[shared_kind]
            entries[line] = replace(entries[line], identities=identities)
        notes.append(
            say(
                "Lines %(lines)s give the identifier `%(identifier)s` to different students, so it was not kept.",
                lines=", ".join(map(str, lines)),
                identifier=value,
            )
        )
    return list(entries.values()), notes
