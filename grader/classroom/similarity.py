"""Finds programs that share unusual runs of tokens. A lead for a conversation, never a proof."""

import itertools
import keyword
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String, is_token_subtype

from grader.store.work import Submission

RUN = 8
# Fewer shared runs than this, about four lines, happen by chance.
MIN_SHARED = 25
MIN_SHARE = 0.7
MAX_PAIRS = 20

Run = tuple[str, ...]


@dataclass(frozen=True)
class Side:
    submission: Submission
    lines: frozenset[int]


@dataclass(frozen=True)
class Pair:
    share: float
    sides: tuple[Side, Side]


def _runs(code: str) -> dict[Run, set[int]]:
    """Each run of tokens with its lines. Names, strings, comments and spacing make no difference."""
    tokens: list[tuple[str, int]] = []
    line = 1
    for _, kind, text in PythonLexer().get_tokens_unprocessed(code):
        last = tokens[-1][0] if tokens else ""
        is_string = is_token_subtype(kind, String)
        if is_string and kind is not String.Doc and last != '"':
            tokens.append(('"', line))
        elif text.strip() and not is_token_subtype(kind, Comment) and not is_string:
            is_chosen = is_token_subtype(kind, Name) and last != "." and not keyword.iskeyword(text)
            tokens.append(("name" if is_chosen else text, line))
        line += text.count("\n")
    found: dict[Run, set[int]] = defaultdict(set)
    for start in range(len(tokens) - RUN + 1):
        run, lines = zip(*tokens[start : start + RUN], strict=True)
        found[run] |= set(lines)
    return found


def pairs(given: Sequence[str], submissions: Sequence[Submission]) -> list[Pair]:
    """The closest first. What was `given`, and what over half of the class wrote, is left out."""
    runs = [_runs(each.code) for each in submissions]
    writers = Counter(run for each in runs for run in each)
    usual = {run for run, count in writers.items() if count > max(3, len(runs) / 2)}.union(*map(_runs, given))
    own = [each.keys() - usual for each in runs]
    close = []
    for one, other in itertools.combinations(range(len(runs)), 2):
        shared = len(own[one] & own[other])
        if shared >= MIN_SHARED and (share := shared / min(len(own[one]), len(own[other]))) >= MIN_SHARE:
            close.append((share, shared, one, other))

    def side(index: int, other: int) -> Side:
        lines = (line for run in own[index] & own[other] for line in runs[index][run])
        return Side(submissions[index], frozenset(lines))

    return [Pair(share, (side(a, b), side(b, a))) for share, _, a, b in sorted(close, reverse=True)[:MAX_PAIRS]]
