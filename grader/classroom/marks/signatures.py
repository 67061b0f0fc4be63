"""Hides a student's name in what they wrote, for a teacher who marks with names hidden."""

import re

from grader.classroom import names
from grader.store.people import User

_WORD = re.compile(r"[^\W_]+")
_MASK = "\N{MEDIUM SHADE}" * 4
# A shorter word of a name, such as `De`, also starts sentences.
_SHORTEST_ALONE = 3


def hidden(text: str, student: User) -> str:
    """Mask the words of a student's name that have a capital, or that follow each other.

    Many names are common words. Masking the `petit` of "le plus petit" would spoil an answer, and tell whose it is.
    """
    name_words = set(names.fold(student.name).split("."))
    words = list(_WORD.finditer(text))
    in_name = {index for index, word in enumerate(words) if names.fold(word[0]) in name_words}
    pieces = []
    copied_up_to = 0
    for index in sorted(in_name):
        word = words[index]
        stands_alone = word[0][0].isupper() and len(word[0]) >= _SHORTEST_ALONE
        if stands_alone or index - 1 in in_name or index + 1 in in_name:
            pieces += [text[copied_up_to : word.start()], _MASK]
            copied_up_to = word.end()
    return "".join(pieces) + text[copied_up_to:]
