"""`grader roster`: shows how a class list is read. It stores nothing."""

import json
from pathlib import Path

import click

from grader.classroom.roster import reading, sheets


def preview(file: Path, as_json: bool, language: str) -> None:
    """Print one student a line, and the notes on the list to standard error."""
    with file.open("rb") as stream:
        content = stream.read(sheets.MAX_BYTES + 1)  # One byte more shows that it is too large.
    roster = reading.read(sheets.readings(content))
    name_width = max(len(entry.last_name) for entry in roster.entries)
    for entry in roster.entries:
        if as_json:
            fields = {
                "last_name": entry.last_name,
                "first_name": entry.first_name,
                "class": entry.group,
                "external_id": entry.external_id,
            }
            click.echo(json.dumps(fields))
        else:
            line = f"{entry.last_name:{name_width}}  {entry.first_name:20}  {entry.group}  {entry.external_id}"
            click.echo(line.rstrip())
    for note in roster.notes:
        click.echo(note[language], err=True)
