"""The files of a new exercise: a small one that passes `check`, to be rewritten."""

from grader.i18n import say

_SOLUTION = """\
def double(t):
    return [2 * x for x in t]
"""
_CASES = """\
from grader.cases import hide, rng, section, show

# {how}
section("{example}")
show("double(t)", t=[1, 2, 3])

section("{others}", points=3, hint="{hint}")
hide("double(t)", t=[])
for size in range(1, 10):
    hide("double(t)", t=[rng.randint(-50, 50) for _ in range(size)])
"""


def files(title: str, language: str) -> dict[str, bytes]:
    question = say("Write `double(t)`, which returns a new list with each number of `t` doubled.")
    words = {
        "how": say("A case is code and its inputs. The expected value comes from solution.py."),
        "example": say("The example"),
        "others": say("Other lists"),
        "hint": say("Think of the empty list."),
    }
    texts = {
        "prompt.md": f"# {title}\n\n{question[language]}\n\n{{{{ examples }}}}\n",
        "starter.py": "def double(t):\n    ...\n",
        "solution.py": _SOLUTION,
        "cases.py": _CASES.format(**{name: text[language] for name, text in words.items()}),
    }
    return {name: text.encode() for name, text in texts.items()}
