"""The model is worth its time only if it finds real faults, so each of these takes a fix out again."""

from datetime import timedelta

import pytest

from tests.model.test_model import walk


def never(*_values, **_options):
    return False


FAULTS = {
    "a copy for another table keeps the chain": (
        "turns.config_changes.fit_chain",
        never,
        "two tables share a chain",
    ),
    "a wrong clock closes the turn": (
        "intake.polling.CLOCK_TOLERANCE",
        timedelta.max,
        "the turn closed early|a late post counts",
    ),
    "a change under a mistyped tag is passed over": ("intake.messages.resembles_tag", never, "is lost"),
    "a message for cup 2 counts in cup": (
        "intake.messages.names_another",
        never,
        "another game's message counts|is lost",
    ),
    "a wrong topic's posts count": (
        "intake.topic_change._is_linked",
        lambda *_: True,
        "a post from elsewhere counts|is lost",
    ),
    "a replaced player's order is dropped": ("turns.config_changes._record_departures", never, "is lost"),
    "a deleted summary goes unnoticed": (
        "intake.polling.watch_for_deletions",
        never,
        "a deleted post went unnoticed",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("fault", FAULTS)
def test_the_model_finds_a_fault_that_is_put_back(monkeypatch, fault):
    name, stand_in, complaint = FAULTS[fault]
    monkeypatch.setattr(f"pbp.referee.{name}", stand_in)
    with pytest.raises(AssertionError, match=complaint):
        walk(fault, 10_000)
