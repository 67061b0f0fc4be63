"""Finds the rules that a statement gives in words only. Nothing would enforce them, so the teacher is warned."""

import re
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
    | \bsin \s+ (?:usar|utilizar)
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
_LONGEST_QUOTATION = 200


def _sentences(markdown: str) -> Iterator[tuple[int, str]]:
    """Yield each sentence outside the blocks of code, with its offset."""
    words = prose.blanked(markdown)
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


def warnings(collection: Collection, found: Found, material: Material, settings: Settings) -> Iterator[Text]:
    prompt = material.texts.get("prompt.md", "")
    origins = material.origins.get("prompt.md", [found.source])
    own_names = set(re.findall(r"(?:def|class) +(\w+)", material.texts.get("solution.py", "")))
    for offset, sentence in _sentences(prompt):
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
        line = places.line_at(prompt, offset + phrase.start())
        yield places.source_of(collection, origins, prompt, line).problem(warning)
