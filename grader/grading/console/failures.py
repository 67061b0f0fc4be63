"""Explains an entry that failed, with the rules that explain a verdict. They read the session as one program."""

import re
from dataclasses import dataclass, field, replace

from werkzeug.utils import cached_property

from grader.grading import explain, omissions
from grader.grading.answer_key import AnswerKey
from grader.grading.console import playing
from grader.grading.console.session import Session
from grader.grading.explain.context import Context
from grader.grading.explain.inquiry import Inquiry
from grader.grading.feedback import MAX_FRAMES
from grader.grading.file_lines import FileLines
from grader.grading.report import Detail, Explanation
from grader.i18n import Text, say
from grader.sandbox.failures import Answer, Evidence
from grader.sandbox.protocol import End, Outcome

_LINE_NUMBER = re.compile(r"\b[Ll]ine (\d{1,7})\b")
_MAX_QUOTED_LINES = 3
_MAX_QUOTE = 100


@dataclass(frozen=True)
class _ConsoleInquiry(Inquiry):
    """Learns more by playing the session again. It has no case, so no rule runs the reference."""

    session: Session = field(kw_only=True)

    @cached_property
    def trace(self) -> Evidence:
        again = self._play_again("trace")
        if again is None:
            return Evidence()
        is_same_error = (again.end, again.line) == (self.outcome.end, self.outcome.line)
        is_same_limit = again.end.is_fatal and self.outcome.end.is_fatal
        return again.evidence if again.end is End.STEPS or is_same_error or is_same_limit else Evidence()

    @cached_property
    def deep_run(self) -> Outcome | None:
        return self._play_again("deep")

    @cached_property
    def odd_answer(self) -> tuple[Answer, str] | None:
        return None

    def _play_again(self, inquiry: str) -> Outcome | None:
        return playing.play(self.context.key, self.session, inquiry=inquiry, seconds=self._limits.cpu).last_entry


def explained(key: AnswerKey, session: Session, failure: Outcome) -> tuple[Detail, tuple[Text, ...]]:
    """Return what is shown of the failure of a session's last entry, and notes on the typed lines that it names."""
    program = session.entries[0].code
    context = Context(key, "\n".join(entry.code for entry in session.entries), defined=(), program=program)
    if failure.error and failure.error.kind == "EOFError" and None in session.entries[-1].answers:
        text = say("You ended the input, and the program asks for another line.")
        explanation = Explanation("input_ended", text, failure.line)
    else:
        explanation = explain.stop(_ConsoleInquiry(failure, context, session=session))
    program_length = program.count("\n") + 1
    python_message = omissions.python_message(failure)

    named_lines = dict.fromkeys(map(int, _LINE_NUMBER.findall(f"{explanation.text.en} {python_message}")))
    typed_lines = [number for number in named_lines if number > program_length and context.source_line(number)]
    notes = tuple(_quote(number, context) for number in typed_lines[:_MAX_QUOTED_LINES])

    stack = tuple(frame for frame in failure.stack[:MAX_FRAMES] if frame.line <= program_length)
    if explanation.line and explanation.line > program_length:
        explanation = replace(explanation, line=stack[-1].line if stack else None)
    return FileLines(program).in_detail(Detail(explanation, python_message, stack)), notes


def _quote(number: int, context: Context) -> Text:
    code = context.source_line(number).strip()[:_MAX_QUOTE].replace("`", "'")
    return say("Line %(line)s is one that you typed in the console: `%(code)s`", line=number, code=code)
