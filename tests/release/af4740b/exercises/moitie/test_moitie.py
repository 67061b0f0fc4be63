import pytest

from moitie import moitie


@pytest.mark.parametrize("n, attendu", [(4, 2), (1, 0.5)])
def test_moitie(n, attendu):
    assert moitie(n) == pytest.approx(attendu)
