"""Names the states of a sitting and of the marking in which the rules are most likely to go wrong."""

from tests.histories.exams.marking import CHECKPOINT, WAITING, WRITTEN


def of_seat(sitting, student, seat):
    submissions = [work for work in sitting.submissions if work.student == student]
    by_bell = [work for work in submissions if work.is_by_bell]
    return {
        "at work on extra time": seat.seconds_left and sitting.extra_minutes[student] and sitting.common.has_ended,
        "done while others work": seat.has_joined and seat.has_ended and not sitting.is_over,
        "absent once it is over": not seat.has_joined and sitting.is_over,
        "a drawn subject": seat.subject and submissions,
        "a draft handed in at the bell": by_bell,
        "drafts handed in at two bells": len({work.slug for work in by_bell}) < len(by_bell),
        "a draft handed in with no attempt left": any(
            not sitting.has_attempt_left(student, work.slug) for work in by_bell
        ),
        "a late text that was accepted": any(work.is_accepted_text for work in submissions),
        "a submission after the sitting": any(not work.counts for work in submissions),
    }


def of_question(assignment, student, slug, question):
    answer, counted = assignment.answer(student, slug, question), assignment.counted(student, slug)
    marking, text = assignment.markings.get(answer), answer[-1]
    is_waiting = assignment.share_by_hand(student, slug, question) is None
    is_replaced = is_waiting and assignment.was_ever_marked(student, slug, question)
    has_value = not isinstance(assignment.mark(student), str) and student not in assignment.manual_marks
    texts = [work.paper.text_for(question) for work in counted]
    has_come_back = any(other != text for other in texts[texts.index(text) :])
    table = {
        "a marked answer was replaced": is_replaced and text,
        "a marked answer was emptied": is_replaced and text == "",
        "a blank answer that does not wait": has_value and text == "" and not marking,
        "a checkpoint that waits": is_waiting and question == CHECKPOINT,
        "a checkpoint worth nothing": has_value and not assignment.revisions[slug].questions[question],
        "a manual mark over one that waits": is_waiting and student in assignment.manual_marks,
    }
    if marking and has_value and question == WRITTEN:
        best_points = max(assignment.points_of_cases(work) for work in counted)
        table |= {
            "an answer that came back, and is marked": has_come_back,
            "a late answer that is marked": counted[-1].penalty,
            "a total kept within its bounds": not 0 <= assignment.unbounded_share(slug, marking) <= 1,
            "a ticked item that was removed": marking.ticked - set(assignment.item_numbers(slug)),
            "the best code beside the last answer": (
                not assignment.keeps_last and assignment.points_of_cases(counted[-1]) < best_points
            ),
        }
    return table


def reached(model):
    """Returns the names of the states that hold now."""
    sitting = model.sitting
    tables = [
        {
            "over, with the scores held back": sitting.is_over and sitting.is_holding_scores,
            "released while a mark waits": sitting.is_released and WAITING in map(sitting.mark, model.students),
        },
        *(of_seat(sitting, student, seat) for student, seat in sitting.seats.items()),
        *(of_question(work, *question) for work in model.assignments for question in work.questions()),
    ]
    return {name for table in tables for name, holds in table.items() if holds}
