"""The small changes that make faulty versions of an SQL solution."""

from collections.abc import Iterator

from grader.grading.sql.script import Script

_SWAPS = {
    "<": ("<=", ">"), "<=": ("<", ">="), ">": (">=", "<"), ">=": (">", "<="), "<>": ("=",), "!=": ("=",), "=": ("<>",),
    "+": ("-",), "-": ("+",), "/": ("*",), "AND": ("OR",), "OR": ("AND",), "ASC": ("DESC",), "DESC": ("ASC",),
    "MIN": ("MAX",), "MAX": ("MIN",), "SUM": ("COUNT", "MAX"), "AVG": ("SUM", "MAX"), "LIKE": ("=",),
    "DISTINCT": ("",), "NOT": ("",), "LEFT": ("",), "ALL": ("",), "UNION": ("UNION ALL",), "IS": ("IS NOT",),
    "SELECT": ("SELECT DISTINCT",),
}  # fmt: skip
_REMOVABLE_CLAUSES = ("WHERE", "GROUP", "HAVING", "ORDER", "LIMIT")
_ENDS_OF_A_CLAUSE = (*_REMOVABLE_CLAUSES, "UNION", "EXCEPT", "INTERSECT", ";")


def changed_sources(source: str) -> Iterator[tuple[int, str]]:
    """Yield each changed text, after the line on which the change starts."""
    script = Script(source)
    for index, token in enumerate(script.tokens):
        for end, replacement in _replacements(script, index):
            # What is removed leaves its line breaks, so that the other lines keep their numbers.
            line_breaks = "\n" * source.count("\n", token.offset, end)
            yield script.line(token), source[: token.offset] + replacement + line_breaks + source[end:]


def _replacements(script: Script, index: int) -> Iterator[tuple[int, str]]:
    """Yield what may stand at a token, after the offset up to which it replaces the text."""
    token = script.tokens[index]
    changes_nothing = token.key == "SELECT" and (token.depth or script.find("GROUP", "BY", depth=0))
    if not changes_nothing:
        for other in _SWAPS.get(token.key, ()):
            yield token.end, other
    if token.kind == "number" and token.text.isdecimal():
        yield token.end, str(int(token.text) + 1)
        yield token.end, str(int(token.text) - 1)
    if token.key in _REMOVABLE_CLAUSES:
        last = token
        for following in script.tokens[index + 1 :]:
            if following.depth < token.depth or (following.depth == token.depth and following.key in _ENDS_OF_A_CLAUSE):
                break
            last = following
        yield last.end, ""
