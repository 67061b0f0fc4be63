"""Finds the rules that a statement gives in words only. Nothing would enforce them, so the teacher is warned."""

import re
import unicodedata
from collections.abc import Iterator

from grader.authoring.importing import places, prose
from grader.authoring.importing.collection import Collection
from grader.authoring.importing.material import Found, Material
from grader.exercise.settings import Settings
from grader.i18n import Text, say

_USE = r"(?:utilis|employ|emploi|recour|appel|import|servi[rz]|serve|usage)\w*"
_FORBIDS = re.compile(
    rf"""
    \bsans \s+ (?:\w+ [\s'’]+){{0,3}}? (?:{_USE} | boucles? | r[ée]cursi\w+ | slic\w+ | tranches?)
    | \bsans \s+ (?:(?:la|les?|de) \s+ (?:fonctions?|m[ée]thodes?|modules?)\b | `)
    | \bn(?:e\s|['’]) \s* (?:\w+ [\s'’]+){{0,3}}? (?:pas|jamais|ni|aucune?) \s+ (?:\w+ [\s'’]+){{0,4}}? {_USE}
    | (?<!qui\s) \bn(?:e\s|['’]) \s* (?:\w+\s+)? {_USE} \s+ (?:\w+\s+)? (?:pas|jamais|ni|aucune?|que)\b
    | \bpas \s+ (?:le \s+ droit | de \s+ boucle) | \bseule?s? \b [^.]* \b(?:autoris|permis)
    | \bwithout \s+ (?:\w+\s+){{0,2}}? (?:us(?:e|ing) | calling | importing | loops? | recursion)
    | \bwithout \s+ (?:` | (?:the|an?) \s+ `[^`]+` \s+ (?:function|method|module|operator|loop))
    | \b(?:not|never|cannot|\w+n['’]t) \s+ (?:(?:allowed|permitted) \s+ to \s+ | be \s+)? (?:used?|call|import)\b
    | \bavoid \s+ using | \bno \s+ (?:loops?|imports?|recursion|built-?ins?)\b | \bmay \s+ only \s+ use
    | \bsin \s+ (?:usar|utilizar) | ^ \W* (?:pas \s+ de | no) \s+ `
    """,
    re.IGNORECASE | re.VERBOSE,
)
# These words are as likely to be about the exercise's subject, such as a forbidden move, as about the program.
_MAY_FORBID = re.compile(
    r"(?i)\binterdi|\bproscri|\bbanni|\bprohib|\b(?:pas|non)\s+(?:autoris|permis)"
    r"|\bforbid|\bbanned|\bdisallow|(?:\bnot|n['’]t)\s+(?:allowed|permitted)|\boff[- ]limits"
)
_ABOUT_CODE = re.compile(
    rf"(?i)`|\w\(\)|\b(?:{_USE}|fonction|function|m[ée]thod|module|boucle|loop|op[ée]rat[eo]|r[ée]cursi|us(?:e|ing)\b"
    r"|built-?in|max|min|sum|sort|sorted|len|for|while)"
)
_DEMANDS = re.compile(
    r"(?i)\b(?:fonction|m[ée]thode|version|mani[èe]re|fa[çc]on|être|sera)\s+\**r[ée]cursi[fv]|\br[ée]cursivement"
    r"|\b(?:write|implement|must|should)\b[^.]{0,30}\brecursi"
    r"|\b(?:doi\w+|devr?\w+|must)\s+(?:\w+\s+)?(?:utiliser|use)\s+(?:une|an?)\s+(?:boucle\s+)?`?(?:for|while)\b"
)
# A sentence ends at its full stop, or with its paragraph, its heading or its item of a list.
_SENTENCE_END = re.compile(r"(?<=[^.!?][.!?])\s+|\n\s*\n\s*|\n\s*(?=(?:[-*+>|]|#+|\d+\.) |!!!|\?\?\?)")
_QUOTED_NAME = re.compile(r"`(?:#!py\w* )?([^`]+?)(?:\([^`]*\))?`")
_COMMENT_OR_DOCSTRING = re.compile(r"#+([^\n]*)|\"{3}(.*?)\"{3}|'{3}(.*?)'{3}", re.DOTALL)
_LONGEST_QUOTATION = 200


def _sentences(words: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence, with its offset."""
    start = 0
    for end in _SENTENCE_END.finditer(words + "\n\n"):
        yield start, words[start : end.start()]
        start = end.end()


def _is_enforced(sentence: str, settings: Settings, own_names: set[str]) -> bool:
    """Say whether all that a sentence forbids by name is among the exercise's bans."""
    named = {name.rpartition(".")[2] for name in _QUOTED_NAME.findall(sentence)} - own_names
    return bool(named) and named <= {ban.lstrip(".") for ban in settings.bans}


def _quoted(sentence: str) -> str:
    """Return a sentence on one line, with its code still marked as such."""
    quotation = " ".join(re.sub(r"`#!\w+ ", "`", sentence).split())
    if len(quotation) > _LONGEST_QUOTATION:
        quotation = quotation[:_LONGEST_QUOTATION].rpartition(" ")[0] + "…"
    return quotation.replace("`", "") if quotation.count("`") % 2 else quotation


def _words_of_code(code: str) -> str:
    """Return the comments and docstrings of a program, with spaces in place of all else, so that positions stay."""
    pieces, end = [], 0
    for found in _COMMENT_OR_DOCSTRING.finditer(code):
        group = found.lastindex or 0
        pieces += [re.sub(r".", " ", code[end : found.start(group)]), found[group]]
        end = found.end(group)
    return "".join(pieces)


def warnings(collection: Collection, found: Found, material: Material, settings: Settings) -> Iterator[Text]:
    """Yield a warning for each such rule, in the statement or in the comments of the starter."""
    own_names = set(re.findall(r"(?:def|class) +(\w+)", material.texts.get("solution.py", "")))
    source_files = [path for path in (found.source, *found.uses) if collection.has(path)] or [found.source]
    for name, words_of in (("prompt.md", prose.blanked), ("starter.py", _words_of_code)):
        text = unicodedata.normalize("NFC", material.texts.get(name, ""))
        for offset, warning in _rules_in(words_of(text), settings, own_names):
            origins = material.origins.get(name, source_files)
            yield places.source_of(collection, origins, text, places.line_at(text, offset)).problem(warning)


def _rules_in(text: str, settings: Settings, own_names: set[str]) -> Iterator[tuple[int, Text]]:
    """Yield the offset of each rule of `text` that nothing enforces, and its warning."""
    for offset, sentence in _sentences(text):
        # Emphasis may cut a phrase, as in `ne doit **pas** utiliser`. Spaces keep the offsets.
        words = re.sub(r"\*|(?<!\w)_+|_+(?!\w)", " ", sentence)
        quotation = _quoted(sentence)
        forbids = _FORBIDS.search(words) or (_ABOUT_CODE.search(words) and _MAY_FORBID.search(words))
        if forbids and not _is_enforced(sentence, settings, own_names):
            phrase = forbids
            warning = say(
                "The statement forbids something in words only: “%(sentence)s” To enforce it, add `bans` to prompt.md.",
                sentence=quotation,
            )
        elif not forbids and not settings.requires and (demands := _DEMANDS.search(words)):
            phrase = demands
            warning = say(
                "The statement asks for a method in words only: “%(sentence)s” "
                "To enforce it, add `requires` to prompt.md.",
                sentence=quotation,
            )
        else:
            continue
        yield offset + phrase.start(), warning
