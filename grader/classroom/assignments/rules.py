"""Puts an assignment's terms into sentences. Students and teachers read the same ones."""

from datetime import datetime

from grader.classroom import wording
from grader.classroom.assignments.countdown import Countdown, Phase
from grader.classroom.assignments.terms import Terms
from grader.i18n import Text, joined, say
from grader.store.assignments import Reveal


def of_time(terms: Terms, instant: datetime) -> list[Text]:
    """Say what is still to come at `instant`: the opening, the deadline, and the time for late work."""
    assignment = terms.assignment
    zone = assignment.school_class.zone
    if terms.countdown and not terms.is_closed(instant):
        return _of_countdown(terms, terms.countdown, instant)
    if terms.is_closed(instant):
        return [say("Closed: what is submitted now does not count for the mark.")]
    sentences = []
    if instant < assignment.opens_at:
        sentences.append(say("Opens %(time)s.", time=wording.time(assignment.opens_at, zone)))
    if not terms.deadline:
        return [*sentences, say("There is no deadline.")]
    if terms.is_late(instant):
        sentences.append(say("The deadline has passed: what is submitted now is late."))
    else:
        sentences.append(say("Due %(time)s.", time=wording.time(terms.deadline, zone)))
    return sentences + _of_late_work(terms)


def _of_countdown(terms: Terms, countdown: Countdown, instant: datetime) -> list[Text]:
    """Say how long a sitting lasts. The time that is left is for the page's clock to say."""
    sentences = [say("It lasts %(minutes)s min.", minutes=countdown.sitting.minutes)]
    extension = terms.assignment.extensions.get(terms.user_id)
    if extension and extension.minutes:
        sentences.append(say("Extra time: %(minutes)s min.", minutes=extension.minutes))
    if countdown.phase(instant) is Phase.WAITING:
        sentences.append(say("The teacher starts it in the room."))
    return sentences


def _of_late_work(terms: Terms) -> list[Text]:
    penalty = terms.assignment.late_penalty
    if penalty is None:
        return [say("Late work does not count.")]
    if penalty:
        sentences = [say("Late work loses %(penalty)s.", penalty=wording.percentage(penalty))]
    else:
        sentences = [say("Late work counts in full.")]
    if terms.closes_at:
        end = wording.time(terms.closes_at, terms.assignment.school_class.zone)
        sentences.append(say("It is taken until %(time)s.", time=end))
    return sentences


def of_counting(terms: Terms) -> list[Text]:
    """Say how many attempts there are, which one counts, and what becomes of a draft."""
    assignment = terms.assignment
    sentences = []
    if terms.max_attempts:
        sentences.append(say("Attempts for each exercise: %(count)s.", count=terms.max_attempts))
    sentences.append(
        say("The last submission counts.") if assignment.keeps_last else say("The best submission counts.")
    )
    if terms.is_sitting:
        sentences.append(say("What is in the editor when time is up is handed in, as one more submission."))
    elif assignment.grades_drafts and assignment.deadline:
        if assignment.keeps_last:
            sentences.append(say("If nothing was submitted, the draft that is left at the deadline is graded."))
        else:
            sentences.append(say("The draft that is left at the deadline is graded too, if an attempt is left."))
    return sentences


def of_solution(terms: Terms) -> Text:
    """Say when the solution is shown."""
    if terms.sitting and terms.sitting.is_holding_scores and terms.assignment.solution is Reveal.CLOSED:
        return say("The solution is shown once the scores are released.")
    sentences = {
        Reveal.ALWAYS: say("The solution is shown from the start."),
        Reveal.SOLVED: say("The solution is shown once the exercise is solved."),
        Reveal.CLOSED: say("The solution is shown once the work has closed for everybody."),
        Reveal.NEVER: say("The solution is never shown."),
    }
    return sentences[terms.assignment.solution]


def in_full(terms: Terms, instant: datetime) -> Text:
    """Return all the rules that still matter at `instant`, as one paragraph."""
    sentences = of_time(terms, instant)
    if not terms.is_closed(instant):
        sentences += [*of_counting(terms), of_solution(terms)]
    if terms.sitting and terms.sitting.is_holding_scores:
        sentences.append(say("The scores are held back until the teacher releases them."))
    return joined(sentences, " ")
