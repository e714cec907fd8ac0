"""A likely reading on demand, so that tests of the procedure do not hang on the reader's tuning."""

from dataclasses import replace

import pytest

from pbp.games.streetball.game import Streetball

PROSE = "In passing: "


@pytest.fixture(autouse=True)
def likely_prose(monkeypatch):
    """Whatever the reader makes of real prose, an order after `PROSE` is likely."""
    read = Streetball.read_order

    def read_order(self, state, cast, who, text, *more, **options):
        reading = read(self, state, cast, who, text.removeprefix(PROSE), *more, **options)
        return replace(reading, sure=not text.startswith(PROSE))

    monkeypatch.setattr(Streetball, "read_order", read_order)
