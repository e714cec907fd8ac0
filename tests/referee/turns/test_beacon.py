"""A game whose dice wait for drand, against a mock relay that serves real rounds."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from pbp.dice.beacon import round_time
from pbp.errors import PbpError
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.proof.block import ProofError
from tests.club import GM
from tests.dice.rounds import ROUNDS
from tests.fake_forum import Answer, LoopbackServer

# Round 1000 came out at 15:59:24 UTC, which is this grace after a 15:59 deadline.
GRACE = timedelta(seconds=24)


@pytest.fixture
def relay():
    def respond(request):
        number = server.serves or int(request.path.rsplit("/", 1)[1])
        if number not in ROUNDS:
            return Answer("", 404)
        return Answer(json.dumps({"round": number, "signature": server.signature or ROUNDS[number]}))

    with LoopbackServer(respond) as server:
        server.serves = server.signature = None
        yield server


@pytest.fixture
def game(new_club, relay):
    schedule = {"deadline": "15:59", "grace": "24s", "min_window": "1m", "close_early": True}
    start = round_time(1000) - timedelta(minutes=30)
    return new_club(start=start, beacon="drand", relays=[relay.url], schedule=schedule).begin()


def test_the_turn_waits_for_the_round_named_in_advance(game, relay):
    assert game.turn.beacon_round == 1000
    for who, cell in zip(game.slots, (5, 2, 6, 9), strict=True):
        game.say(who, f"start {cell}")
    assert game.run() == []
    with pytest.raises(PbpError, match="cannot close early"):
        game.act(timing.close_now)
    game.to_deadline(seconds=1)
    game.run()
    assert (game.turn.phase, relay.log) == ("frozen", [])
    game.to_deadline(seconds=GRACE.seconds)
    game.run()
    assert game.draft.block.beacon == f"1000 {ROUNDS[1000]}"
    game.paste()
    verdict = game.verify()
    assert (verdict.beacon_turns, verdict.warnings) == (1, [])


def test_an_unattended_story_waits_in_silence_and_then_owns_up_to_its_early_round(new_club, relay):
    schedule = {"deadline": "15:59", "grace": "24s", "min_window": "1m"}
    story = new_club(
        game="freeform",
        login=True,
        auto_post=True,
        start=round_time(1000) - timedelta(minutes=30),
        beacon="drand",
        relays=[relay.url],
        schedule=schedule,
    ).begin()
    posts = len(story.public_posts())
    for seconds in (1, 600):  # Before the round is out, and after.
        story.to_deadline(seconds=seconds)
        story.run()
    assert (len(story.public_posts()), story.turn.pending) == (posts, [])
    story.say("Ваня", "Sorry, all. /roll d20")
    story.close()
    assert "the GM could have known the dice" in story.public_posts()[-1].text
    verdict = story.verify()
    assert (verdict.beacon_turns, verdict.dice, len(verdict.warnings)) == (1, 1, 1)


@pytest.mark.parametrize("fault", ["wrong round", "bad signature", "outage"])
def test_a_bad_relay_makes_the_turn_wait(game, relay, fault):
    relay.serves = 1001 if fault == "wrong round" else None
    relay.signature = ROUNDS[1001] if fault == "bad signature" else None
    relay.fail("404", times=int(fault == "outage"))
    with pytest.raises(PbpError, match="1000"):
        game.close()
    assert game.turn.phase == "frozen"
    relay.serves = relay.signature = None
    game.run()
    assert game.draft.block.beacon.startswith("1000 ")


def test_an_extension_posted_before_the_round_names_a_later_one(game):
    game.act(timing.extend, "27s")
    assert game.turn.beacon_round == 1000
    game.paste()
    assert game.turn.beacon_round == 1009


def test_after_the_round_an_extension_leaves_it_and_the_summary_says_so(game):
    game.act(timing.extend, "1h")
    notice = game.draft
    game.now = round_time(1001)
    game.paste(notice)
    game.close()
    assert game.draft.block.beacon.startswith("1000 ")
    assert "that round stayed" in game.text
    game.paste()
    assert game.verify().beacon_turns == 1


@pytest.mark.parametrize("line", ["", f"1001 {ROUNDS[1001]}", f"1000 {ROUNDS[1001]}"])
def test_verify_refuses_any_other_beacon(game, line):
    game.close()
    forged = replace(game.draft.block, beacon=line).sealed(game.turn.opened.standing.seal)
    game.say(GM, f"[code]{forged.pieces(10_000)[0]}[/code]")
    with pytest.raises(ProofError, match=r"Turn 1: .*(beacon|signature)"):
        game.verify()


def test_a_notice_pasted_in_time_counts_though_it_was_approved_late(game):
    game.act(timing.extend, "10m")
    game.say(GM, game.text)
    game.now = round_time(1001)
    game.act(posting.approve, "notice")
    game.run()
    assert game.turn.beacon_round == 1200


@pytest.mark.parametrize("pasted", ["before a poll", "after a poll", "never"])
def test_a_notice_approved_in_time_but_pasted_late_leaves_the_round(game, pasted):
    game.act(timing.extend, "10m")
    notice = game.act(posting.approve, "notice", anyway=True)
    assert (game.run(), game.turn.beacon_round) == ([], 1200)
    game.now = round_time(1001)
    if pasted != "before a poll":
        assert game.run() == ["round_stays"]
    if pasted != "never":
        game.paste(notice)
    assert (game.turn.beacon_round, game.notes, game.turn.pending) == (1000, ["round_stays"], [])
    game.close()
    assert "that round stayed" in game.text
    game.paste()
    assert game.verify().beacon_turns == 1


def test_verify_warns_of_a_round_that_came_out_during_a_pause(game):
    game.act(timing.pause)
    game.paste()
    game.now = round_time(1001)
    game.act(timing.resume)
    game.paste()
    game.play().act(rulings.correct, "Ваня", "start 2", "misread")
    game.paste()
    (warning,) = game.verify().warnings
    assert "came out at 2023-08-23 15.59 UTC, but orders closed at 2023-08-24 15.59 UTC" in warning
