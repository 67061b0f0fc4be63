"""`grader roster`: shows how a class list is read. It stores nothing."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from grader.classroom.errors import RefusedError
from grader.classroom.roster import reading, sheets
from grader.classroom.roster.reading import Entry
from grader.store.people import IdentityKind


def preview(file: Path, as_json: bool, language: str) -> None:
    """Print one student a line, and the notes on the list to standard error."""
    with file.open("rb") as stream:
        content = stream.read(sheets.MAX_BYTES + 1)  # One byte more shows that it is too large.
    roster = reading.read_file(content)
    if roster.entries:
        _print_entries(roster.entries, as_json)
    for note in roster.notes:
        click.echo(note[language], err=True)
    if roster.problem:
        raise RefusedError(roster.problem)


def _print_entries(entries: Sequence[Entry], as_json: bool) -> None:
    kind = _printed_identity_kind(entries)
    name_width = max(len(entry.last_name) for entry in entries)
    for entry in entries:
        external_id = entry.identities.get(kind, "")
        if as_json:
            fields = {
                "last_name": entry.last_name,
                "first_name": entry.first_name,
                "class": entry.group,
                "external_id": external_id,
            }
            click.echo(json.dumps(fields))
        else:
            line = f"{entry.last_name:{name_width}}  {entry.first_name:20}  {entry.group}  {external_id}"
            click.echo(line.rstrip())


def _printed_identity_kind(entries: Sequence[Entry]) -> IdentityKind:
    """Choose one kind of identifier for the whole list. Addresses replace an identifier only to fill its gaps."""
    everybody_has_address = all(IdentityKind.EMAIL in entry.identities for entry in entries)
    for kind in (IdentityKind.MOODLE_ID, IdentityKind.ENT, IdentityKind.OTHER):
        holders = [entry for entry in entries if kind in entry.identities]
        if len(holders) == len(entries) or (holders and not everybody_has_address):
            return kind
    return IdentityKind.EMAIL
