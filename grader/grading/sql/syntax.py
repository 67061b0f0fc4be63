"""Explains a statement that SQLite cannot read."""

import difflib
import re

from grader.grading.report import Explanation
from grader.grading.sql.replies import Failure
from grader.grading.sql.script import Script
from grader.grading.wording import short
from grader.i18n import Text, say
from grader.sandbox.guest.sql.tokens import Token

_MESSAGES = re.compile(r"""near ".*": syntax error|incomplete input|unrecognized token: .*""", re.DOTALL)
_CURLY_QUOTES = re.compile("[‘’“”«»]")
_CLAUSES = ("SELECT", "FROM", "JOIN", "WHERE", "GROUP", "HAVING", "ORDER", "LIMIT")
_FIRST_WORDS = ("SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "DROP", "ALTER")
_KEYWORDS = (*_CLAUSES, *_FIRST_WORDS, "DISTINCT", "VALUES", "BETWEEN", "TABLE", "PRIMARY", "REFERENCES", "DESC")


def is_syntax_error(failure: Failure) -> bool:
    return failure.kind == "sqlite" and _MESSAGES.fullmatch(failure.message) is not None


def curly_quotes(script: Script) -> Explanation | None:
    """Explain quotes that come from a word processor, which SQLite reads as letters."""
    for token in script.tokens:
        if token.kind == "word" and _CURLY_QUOTES.search(token.text):
            text = say("SQL does not read curly quotes. Put a text between straight ones, as in `'text'`.")
            return Explanation("sql_curly_quotes", text, script.line(token))
    return None


def explain(failure: Failure, script: Script) -> Explanation:
    if found := curly_quotes(script) or _unclosed_text(script):
        return found
    if not script.tokens:
        return Explanation("sql_syntax", say("This statement has a syntax error."))
    index = next((index for index, token in enumerate(script.tokens) if token.offset == failure.at), None)
    if index is None and failure.message.startswith("unrecognized"):
        unread = failure.message.partition('"')[2][:-1]
        index = next((index for index, token in enumerate(script.tokens) if token.text == unread), None)
    if index is None or script.key_at(index) == ";":
        return _unfinished(script)
    for rule in (_foreign_sign, _comma, _missing_by, _missing_semicolon, _misplaced_clause, _misspelt_keyword):
        if found := rule(script, index):
            return found
    token = script.tokens[index]
    text = say("SQLite does not expect `%(word)s` here. Look at it, and just before it.", word=_shown(token))
    return Explanation("sql_syntax", text, script.line(token))


def _shown(token: Token) -> str:
    return short(token.text).replace("`", "'")


def _unclosed_text(script: Script) -> Explanation | None:
    """Blame the apostrophe that ended a text too soon, or else the quote that starts one which never ends."""
    if found := _apostrophe(script):
        return found
    texts = [token for token in script.tokens if token.text[0] in "'\""]
    if not texts or texts[-1].text.count(texts[-1].text[0]) % 2 == 0:
        return None
    culprit = next((token for token in texts if "\n" in token.text), texts[-1])
    return Explanation("sql_unclosed_text", say("A quote of this line is never closed."), script.line(culprit))


def _apostrophe(script: Script) -> Explanation | None:
    for token, following in zip(script.tokens, script.tokens[1:], strict=False):
        is_one_word = token.kind == "text" and token.text[-2:-1].isalpha() and following.offset == token.end
        is_keyword = following.key in (*_KEYWORDS, "AND", "OR")
        if is_one_word and following.kind == "word" and not is_keyword and "\n" not in token.text:
            if script.source[token.offset - 1 : token.offset].isalnum() or token.text[1:2] == " ":
                return None  # This "text" lies between two real ones, of which the first lacks its end.
            text = say("An apostrophe ends this text too soon. Inside a text, write it twice, as in `'l''eau'`.")
            return Explanation("sql_apostrophe", text, script.line(token))
    return None


def _unfinished(script: Script) -> Explanation:
    opened: list[Token] = []
    for token in script.tokens:
        if token.text == "(":
            opened.append(token)
        elif token.text == ")" and opened:
            opened.pop()
    if opened:
        return Explanation("sql_bracket", say("A bracket of this line has no partner."), script.line(opened[-1]))
    last = next((token for token in reversed(script.tokens) if token.text != ";"), script.tokens[0])
    text = say("The statement is not finished: something must follow `%(word)s`.", word=_shown(last))
    return Explanation("sql_unfinished", text, script.line(last))


def _foreign_sign(script: Script, index: int) -> Explanation | None:
    token = script.tokens[index]
    text: Text
    if token.text[0] == "#" or (token.text == "/" and script.key_at(index + 1) == "/"):
        text = say("In SQL, a comment starts with `--`.")
    elif index == 0 and token.key in (".", "SHOW", "DESCRIBE", "USE"):
        text = say("This command belongs to another tool. The tables and their columns are in the statement.")
    elif token.text == ")" and token.depth < 0:
        text = say("A bracket of this line has no partner.")
    else:
        return None
    return Explanation("sql_sign", text, script.line(token))


def _comma(script: Script, index: int) -> Explanation | None:
    if script.key_at(index - 1) != "," or script.key_at(index) not in (*_CLAUSES[1:], ")"):
        return None
    text = say("Remove the comma before `%(word)s`.", word=_shown(script.tokens[index]))
    return Explanation("sql_comma", text, script.line(script.tokens[index - 1]))


def _missing_by(script: Script, index: int) -> Explanation | None:
    if script.key_at(index - 1) not in ("ORDER", "GROUP") or script.key_at(index) == "BY":
        return None
    text = say("`%(word)s` must be followed by `BY`.", word=script.key_at(index - 1))
    return Explanation("sql_missing_by", text, script.line(script.tokens[index - 1]))


def _missing_semicolon(script: Script, index: int) -> Explanation | None:
    token = script.tokens[index]
    if index < 2 or token.key not in _FIRST_WORDS or token.depth:
        return None
    before = script.tokens[index - 1]
    if before.key in ("=", "<", ">", "<=", ">=", "<>", "!=", "IN", "FROM", "EXISTS") and token.key == "SELECT":
        return Explanation("sql_subquery", say("A subquery goes between brackets."), script.line(token))
    if script.line(before) == script.line(token):
        return None
    text = say("If a new statement starts here, end the one before with `;`.")
    return Explanation("sql_semicolon", text, script.line(token))


def _misplaced_clause(script: Script, index: int) -> Explanation | None:
    token = script.tokens[index]
    if index == 0 and token.key in (*_CLAUSES[1:], "AND", "OR", "SET") and ";" in script.source[: token.offset]:
        text = say("A `;` ends the statement before `%(word)s`. Keep it for the very end.", word=token.key)
        return Explanation("sql_early_semicolon", text, script.line(token))
    if token.key not in _CLAUSES[1:]:
        return None
    earlier = _keys_since_select(script, index)
    if token.key == "WHERE" and "WHERE" in earlier:
        text = say("A query has one `WHERE`. Join its conditions with `AND` or `OR`.")
        return Explanation("sql_clause_order", text, script.line(token))
    if earlier.isdisjoint(_CLAUSES[_CLAUSES.index(token.key) + 1 :]):
        return None
    text = say(
        "`%(word)s` comes too late. The order is: `SELECT`, `FROM`, `JOIN`, `WHERE`, `GROUP BY`, `HAVING`, "
        "`ORDER BY`, `LIMIT`.",
        word=token.key,
    )
    return Explanation("sql_clause_order", text, script.line(token))


def _keys_since_select(script: Script, index: int) -> set[str]:
    """Return the words that come before a token in its own query."""
    depth = script.tokens[index].depth
    keys = set()
    for token in reversed(script.tokens[:index]):
        if token.depth < depth or (token.depth == depth and token.key == "SELECT"):
            break
        if token.depth == depth:
            keys.add(token.key)
    return keys


def _misspelt_keyword(script: Script, index: int) -> Explanation | None:
    """Look at the token and at the one before, since SQLite takes an unknown word for an alias."""
    for token in script.tokens[max(0, index - 1) : index + 1]:
        if token.kind != "word" or token.key in _KEYWORDS or len(token.key) > len("REFERENCES") + 2:
            continue
        joined = {"ORDERBY": "ORDER BY", "GROUPBY": "GROUP BY", "FORM": "FROM"}
        near = difflib.get_close_matches(token.key, _KEYWORDS, n=1, cutoff=0.8)
        if meant := joined.get(token.key) or next(iter(near), None):
            text = say("`%(name)s` is not a word of SQL. Did you mean `%(meant)s`?", name=token.text, meant=meant)
            return Explanation("sql_keyword", text, script.line(token))
    return None
