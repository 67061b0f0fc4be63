"""`grader roster`: how a class list is read. It stores nothing."""

import json
from pathlib import Path

import click

from grader.classroom.roster import reading, sheets


def preview(file: Path, as_json: bool, language: str) -> None:
    with file.open("rb") as stream:
        content = stream.read(sheets.MAX_BYTES + 1)
    roster = reading.read(sheets.readings(content))
    width = max(len(entry.last_name) for entry in roster.entries)
    for entry in roster.entries:
        fields = {"last_name": entry.last_name, "first_name": entry.first_name}
        fields |= {"class": entry.group, "external_id": entry.external_id}
        line = f"{entry.last_name:{width}}  {entry.first_name:20}  {entry.group}  {entry.external_id}".rstrip()
        click.echo(json.dumps(fields) if as_json else line)
    for note in roster.notes:
        click.echo(note[language], err=True)
