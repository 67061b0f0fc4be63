"""The files of a new exercise: a small one that passes `check`, to be rewritten."""

from grader.i18n import Text, say

FUNCTION = "double"
_SOLUTION = """\
def double(t):
    return [2 * x for x in t]
"""
_CASES = """\
from grader.cases import hide, rng, section, show

# {how}
# {strict}
section("{example}")
show("double(t)", t=[1, 2, 3]).strict()

section("{others}", points=3, hint="{hint}")
hide("double(t)", t=[]).strict()
for size in range(1, 10):
    numbers = [rng.randint(-50, 50) for _ in range(size)]
    hide("double(t)", t=numbers).strict()
"""


def question() -> Text:
    return say("Write `double(t)`, which returns a new list with each number of `t` doubled.")


def files(title: str, language: str) -> dict[str, bytes]:
    words = {
        "how": say("A case is code and its inputs. The expected value comes from solution.py."),
        "strict": say(".strict() also requires the solution's types, and the inputs left as it leaves them."),
        "example": say("The example"),
        "others": say("Other lists"),
        "hint": say("Think of the empty list."),
    }
    texts = {
        "prompt.md": f"# {title}\n\n{question()[language]}\n\n{{{{ examples }}}}\n",
        "starter.py": "def double(t):\n    ...\n",
        "solution.py": _SOLUTION,
        "cases.py": _CASES.format(**{name: text[language] for name, text in words.items()}),
    }
    return {name: text.encode() for name, text in texts.items()}
