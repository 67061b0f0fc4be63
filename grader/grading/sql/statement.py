"""The parts of an SQL exercise's statement: the schema, the first rows of each table, and the expected results."""

from grader.exercise import markup
from grader.grading.answer_key import AnswerKey
from grader.grading.sql import changes, feedback, tables
from grader.grading.sql.key import SqlEntry, SqlKey
from grader.grading.sql.replies import Column, Definition, TableOverview
from grader.grading.statement import Block, SchemaColumn, SchemaTable, code_block
from grader.i18n import say


def database(key: AnswerKey) -> list[Block]:
    assert isinstance(key, SqlKey)
    return [Block("", schema=tuple(map(_schema_of, key.database.tables)))]


def _schema_of(table: TableOverview) -> SchemaTable:
    definition = table.definition
    title = say("First rows of `%(table)s`", table=definition.name)
    first_rows = tables.plain(title, definition.column_names, table.first_rows, total=table.row_count)
    return SchemaTable(definition.name, tuple(_column(definition, column) for column in definition.columns), first_rows)


def _column(definition: Definition, column: Column) -> SchemaColumn:
    targets = tuple(f"{key.table}.{key.target}" for key in definition.references if key.column == column.name)
    declaration = " ".join(filter(None, [column.type, *changes.constraints(definition, column)]))
    return SchemaColumn(column.name, declaration, bool(column.key_rank), targets)


def examples(key: AnswerKey, language: str) -> list[Block]:
    assert isinstance(key, SqlKey)
    blocks = [_example(entry, language) for entry in key.sql_entries if entry.case.shown]
    heading = Block(markup.render("## " + say("Examples")[language], {}))
    return [heading, *blocks] if blocks else []


def _example(entry: SqlEntry, language: str) -> Block:
    reply = entry.expectation.reply
    lines = [say("On the database as it is given:")[language]]
    if setup := feedback.setup_of(entry):
        lines = [say("After these statements:")[language], *code_block(setup.split("\n"), "sql")]
    if not reply.result and not reply.changes:
        lines += ["", say("No table changes.")[language]]
    title = say("Expected rows, in any order")
    if entry.ties and not entry.case.any_order:
        has_ties = any(len(set(tie.rows)) > 1 for tie in entry.ties)
        title = say("Expected rows, in this order but for ties") if has_ties else say("Expected rows, in this order")
    definitions = changes.outlines_of_new_tables(reply, entry.tables_before)
    shown = definitions + tables.of_reply(reply, title, entry.names_before)
    return Block(markup.render("\n".join(lines), {}), tables=shown)
