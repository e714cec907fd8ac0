import pytest

from tests.club import club, new_club  # noqa: F401
from tests.desk.chromium import browser, page  # noqa: F401
from tests.desk.visitor import Visitor


@pytest.fixture
def desk(club):  # noqa: F811
    """The desk over a public streetball match whose first round is open."""
    return Visitor(club.folder, club.clock)
