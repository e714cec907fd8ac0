import pytest

from tests.fake_forum import FakeForum


@pytest.fixture
def fake():
    """A thread with its opening post."""
    with FakeForum() as forum:
        forum.add("gm", "Welcome")
        yield forum


@pytest.fixture(autouse=True)
def no_secrets_from_outside(monkeypatch):
    monkeypatch.delenv("PBP_PASSWORD", raising=False)
    monkeypatch.delenv("PBP_API_KEY", raising=False)
