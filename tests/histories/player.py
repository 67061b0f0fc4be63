"""Plays one random history on the product and on a model, and compares them after each step."""

import contextlib
import random
from decimal import Decimal

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from tests.histories.model import MINUTE
from tests.school import is_question, words

# It is longer than a double click, so that no two steps are taken for one.
SECONDS_A_STEP = 3


class DisagreementError(AssertionError):
    """The product and the model differ."""


class NothingToChooseError(Exception):
    """This kind of step cannot be taken now. It is raised before anything has changed."""


def has_value(mark):
    return isinstance(mark, Decimal)


class Player(RuleBasedStateMachine):
    """`open_school` gives a new school. `coverage` counts the steps and the states that all the histories have met.

    A subclass has a `length` in steps, and `weights` that tell how often each kind is taken. Its `begin` makes `model`
    and `product`. It also has `compare_marks`, `compare_rights`, `all_marks` and `states_reached`.

    There is one rule, which draws the step. Hypothesis cannot weigh rules, and it leaves about half of them out of each
    history. With the few histories that we can afford, hardly any would get as far as a deadline.
    """

    def __init__(self, open_school, coverage):
        super().__init__()
        self.coverage = coverage
        self.steps = 0
        self.dice = random.Random()
        with contextlib.ExitStack() as stack:  # Hypothesis calls no `teardown` if this fails.
            self.school = stack.enter_context(open_school())
            self.begin()
            self.closing = stack.pop_all()

    def before_step(self):
        """By default, the server has not yet looked at what the last few seconds have brought."""

    def teardown(self):
        self.closing.close()

    # Small numbers, since Hypothesis takes larger ones from the product's source, and any edit would change histories.
    @rule(roll=st.tuples(st.integers(0, 99), st.integers(0, 99), st.integers(0, 99)))
    def take_a_step(self, roll):
        if not any(roll):  # Hypothesis always begins with a history of zeros, which would repeat one step.
            return
        self.steps += 1
        self.dice.seed(str(roll))
        self.move_clock(SECONDS_A_STEP)
        self.before_step()
        while True:
            [kind] = self.dice.choices(list(self.weights), list(self.weights.values()))
            with contextlib.suppress(NothingToChooseError):
                getattr(self, kind)()
                break
        self.meet_deadlines()
        self.compare_marks()
        self.compare_rights()
        self.coverage.update(["steps", kind, *self.states_reached()])

    # Comparisons

    def require_same(self, subject, of_product, of_model):
        if of_product != of_model:
            raise DisagreementError(f"Step {self.steps}, {subject}:\nproduct: {of_product}\nmodel:   {of_model}")

    def require_same_items(self, subject, of_product, of_model):
        """Reports only the items that differ."""
        self.require_same(subject, set(of_product) - set(of_model), set(of_model) - set(of_product))
        self.require_same(f"number of {subject}", len(of_product), len(of_model))

    @contextlib.contextmanager
    def teachers_step(self, kind, class_name, send, must_ask=False):
        """Sends a form and confirms it. The block changes the model. Then each changed mark must be accounted for."""
        marks_before, lines_before = self.all_marks(), self.product.log_lines()
        page = send()
        question = words(page) if is_question(page) else ""
        if question:
            self.compare_marks()  # Nothing may have changed yet.
            self.compare_rights()
            self.product.agree(class_name, page)
        yield
        marks_after, new_lines = self.all_marks(), self.product.log_lines() - lines_before
        self.compare_marks()
        for cell in sorted(marks_before | marks_after):
            before, after = marks_before.get(cell), marks_after.get(cell)
            its_class, _title, student = cell
            if before == after or not (has_value(before) or has_value(after)) or student not in self.model.students:
                continue
            self.coverage[f"a mark changed by {kind}"] += 1
            self.require_same(f"a line in the log for {cell}", (its_class, student) in new_lines, True)
            if must_ask:
                self.require_same(f"a question that names {student}", student in question, True)

    # Choices

    def pick(self, options, prefer=lambda _: False):
        """Chooses an option: most often one of those preferred, which lead to rare states."""
        options = list(options)
        if not options:
            raise NothingToChooseError
        preferred = [option for option in options if prefer(option)]
        return self.dice.choice(preferred if preferred and self.chance(0.8) else options)

    def chance(self, probability):
        return self.dice.random() < probability

    def tell(self, text):
        """Hypothesis prints these lines if the history fails."""
        note(f"    # {self.steps}. At {self.model.now} s, {text}")

    # Time

    def move_clock(self, seconds):
        self.school.let_pass(seconds / MINUTE)
        self.model.now += seconds

    def meet_deadlines(self):
        self.product.meet_deadlines()
        self.model.hand_in_drafts()
