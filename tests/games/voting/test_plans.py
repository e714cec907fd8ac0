"""A quest's votes."""

import pytest

from pbp.games.voting.plans import tally_plans


def tally(*posts):
    return [(option.text, option.voters) for option in tally_plans(posts)]


@pytest.mark.parametrize("mark", ["x", "X", "Х", "х", "✓", " x "])
def test_marks(mark):
    assert tally(("Ann", f"I agree.\n[{mark}] Run\n[ ] Hide")) == [("Run", ["Ann"])]


def test_an_account_has_one_ballot_and_spelling_does_not_split_an_option():
    posts = ("Ann", "[x] Hide"), ("Bob", "[x] Run!\n[x] run"), ("Ann", "[X] RUN"), ("Ann", "Just talk")
    assert tally(*posts) == [("RUN", ["Ann", "Bob"])]


def test_naming_a_plan_or_a_voter_adopts_the_vote():
    lantern = "[x] Plan Lantern\n-[x] Buy oil\n--[x] Haggle"
    (option,) = tally_plans(
        [("Ann", lantern), ("Bob", "[x] Lantern"), ("Cy", "[x] bob"), ("Di", "[x] Plan Ann")]
    )
    assert (option.voters, option.details) == (["Ann", "Bob", "Cy", "Di"], ["- Buy oil", "-- Haggle"])


def test_a_changed_plan_is_an_option_of_its_own_unless_its_author_changed_it():
    first, second = "[x] Plan A\n-[x] Oil", "[x] Plan A\n-[x] Rope"
    assert tally(("Ann", first), ("Bob", second), ("Cy", "[x] Plan A")) == [
        ("Plan A", ["Ann", "Cy"]),
        ("Plan A", ["Bob"]),
    ]
    assert tally(("Ann", first), ("Cy", "[x] Plan A"), ("Ann", second)) == [("Plan A", ["Ann", "Cy"])]


def test_voters_who_name_each_other_vote_for_nothing():
    assert tally(("Ann", "[x] Bob"), ("Bob", "[x] Ann")) == []


def test_each_task_is_voted_on_by_itself():
    options = tally_plans([("Ann", "[x][Road] North\n[x][Pet] Cat"), ("Ann", "[x][pet] Dog")])
    assert [(one.task, one.text) for one in options] == [("Road", "North"), ("pet", "Dog")]


def test_numbers_rank_or_score():
    run, hide = tally_plans([("Ann", "[1] Run\n[2] Hide"), ("Bob", "[+3] Run\n[80%] Hide")])
    assert (run.voters, run.ranks, run.scores) == (["Ann"], {"Ann": 1}, {"Bob": 3})
    assert (hide.voters, hide.ranks, hide.scores) == ([], {"Ann": 2}, {"Bob": 80})
