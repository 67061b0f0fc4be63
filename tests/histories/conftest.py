import contextlib
from collections import Counter

import hypothesis
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from grader.store import columns
from tests.histories.product import StoppedClock
from tests.school import opened_school
from tests.shortcuts import prepare_data


@pytest.fixture
def play(request, engine, tmp_path_factory):
    """Plays histories, each in a new school, and returns what they have covered."""

    @contextlib.contextmanager
    def open_school(database):
        folder, address = tmp_path_factory.mktemp("history"), None
        if database == "sqlite":
            prepare_data(folder / "data")
        else:
            template = request.getfixturevalue("postgres_template")
            address = request.getfixturevalue("postgres").new_database(copy_of=template)
        with opened_school(engine, folder, address) as school:
            columns.datetime = StoppedClock  # The school puts the real clock back as it closes.
            yield school

    def play(player, histories, seed, database="sqlite"):
        coverage = Counter()
        run_state_machine_as_test(
            hypothesis.seed(seed)(lambda: player(lambda: open_school(database), coverage)),
            settings=settings(
                max_examples=histories + 1,  # The first is empty.
                stateful_step_count=player.length,
                phases=[Phase.generate],  # Shrinking would replay a history hundreds of times.
                report_multiple_bugs=False,
                suppress_health_check=list(HealthCheck),
            ),
        )
        print(dict(sorted(coverage.items())))  # Shown by `pytest -s`.
        return coverage

    return play
