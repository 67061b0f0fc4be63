import logging

import pytest

from tests.campus import Campus
from tests.peers.lti_platform import LtiPlatform


@pytest.fixture
def platform():
    with LtiPlatform() as started:
        yield started


@pytest.fixture
def campus(school, platform, caplog):
    yield Campus(school, platform)
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
