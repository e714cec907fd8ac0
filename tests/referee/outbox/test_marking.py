"""Marking a draft as posted acts on the text that the GM was shown, and can be taken back."""

import pytest

from pbp.errors import PbpError
from pbp.forum.paste import read_saved
from pbp.forum.text import ReadingHints
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting, shown_draft, take_back
from pbp.referee.proof import verify
from pbp.referee.status import overview
from tests.club import GM, Club
from tests.command import pbp
from tests.pasting import in_round_one, paste, written


@pytest.fixture
def by_hand(tmp_path):
    return in_round_one(tmp_path / "game")


def copied_summary(club):
    club.act(timing.close_now)
    return club.act(shown_draft)


@pytest.mark.parametrize("shown", [True, False], ids=["printed", "taken from its file"])
def test_an_opening_that_changed_since_it_was_pasted_is_not_marked_blindly(tmp_path, shown):
    club = Club(tmp_path / "game", None)
    pasted = club.act(shown_draft) if shown else club.draft
    club.edit_config('account = "ivan"', 'account = "ivan"\nsheet = { accuracy = "d12" }')
    club.run()
    with pytest.raises(PbpError, match=f"--draft {pasted.revision}"):
        club.act(posting.approve)
    assert club.turn.number == 0
    assert club.act(posting.approve, pasted.revision) == pasted
    thread = written(club, GM, pasted.parts[0]) + written(club, GM, copied_summary(club).parts[0])
    (verdict,) = verify(read_saved(thread.encode(), "thread", None, ReadingHints()).posts)
    assert verdict.turns == 1


def test_the_changed_draft_can_be_marked_once_it_has_been_shown(by_hand):
    copied_summary(by_hand)
    by_hand.act(rulings.enter_order, "Ваня", "hold", "by phone")
    with pytest.raises(PbpError, match="has changed"):
        by_hand.act(posting.approve)
    assert by_hand.act(shown_draft) == by_hand.act(posting.approve)


def test_a_draft_that_changed_since_it_was_shown_is_not_sent(new_club):
    club = new_club(login=True).begin()
    copied_summary(club)
    club.act(rulings.enter_order, "Ваня", "start 2", "by phone")
    with pytest.raises(PbpError, match="has changed"):
        club.post()
    assert club.act(shown_draft) == club.post()


@pytest.mark.parametrize("shown", [True, False], ids=["printed", "taken from its file"])
def test_a_summary_marked_much_later_keeps_its_text_and_a_notice_gives_the_new_deadline(by_hand, shown):
    by_hand.act(timing.close_now)
    copied = by_hand.act(shown_draft) if shown else by_hand.draft
    by_hand.wait(days=2)
    by_hand.run()
    assert by_hand.act(posting.approve) == copied
    turn = by_hand.turn
    assert (turn.announced, by_hand.draft.kind, by_hand.draft.deadline) == (
        copied.deadline,
        "notice",
        turn.deadline,
    )


def test_the_summary_that_orders_answer_is_the_one_from_before_them(by_hand):
    by_hand.act(timing.close_now)
    in_its_file = by_hand.draft
    paste(by_hand, written(by_hand, "ivan", "hold"))
    assert by_hand.draft != in_its_file == by_hand.act(posting.approve)


def test_reopening_says_what_to_do_if_the_summary_was_out_after_all(by_hand):
    by_hand.act(timing.close_now)
    summary = by_hand.draft
    assert f"pbp approve --draft {summary.revision}" in pbp("reopen", by_hand.folder).stdout
    assert (by_hand.act(posting.approve, summary.revision), by_hand.turn.number) == (summary, 3)


def test_a_turn_that_cron_opened_is_not_closed_by_a_repeated_command(club):
    club.act(timing.close_shown_turn)
    club.act(timing.tell_of_turn)
    club.paste()
    with pytest.raises(PbpError, match="has just begun"):
        club.act(timing.close_shown_turn)
    club.act(timing.close_shown_turn)
    assert (club.turn.number, club.turn.phase) == (3, "rolled")


@pytest.mark.parametrize("unclear", ["ask", "hold"])
def test_orders_pasted_under_a_forgotten_summary_raise_the_question_and_pass_to_the_next_turn(
    by_hand, unclear
):
    by_hand.edit_config('via = "public"', f'via = "public"\nunclear = "{unclear}"')
    paste(by_hand, written(by_hand, "masha", "hold"))
    copied = copied_summary(by_hand)
    paste(by_hand, written(by_hand, "ivan", "hold") + written(by_hand, "masha", "Order: hold"))
    assert by_hand.look(overview).step == "already_out"
    assert by_hand.act(posting.approve) == copied
    assert by_hand.questions == {"Ваня": "which_turn", "Маша": "which_turn"}


def test_marking_asks_first_where_the_thread_lacks_the_post(club):
    club.close()
    with pytest.raises(PbpError, match="not in the thread"):
        club.act(posting.approve)
    assert club.turn.number == 2
    club.say(GM, club.text)
    assert (club.act(posting.approve).kind, club.turn.number) == ("summary", 3)


def test_a_forum_that_is_down_does_not_stop_the_marking(club):
    club.close()
    club.forum.fail("bot check", times=None)
    assert (club.act(posting.approve).kind, club.turn.number) == ("summary", 3)


def test_a_mark_is_taken_back_with_the_same_dice_and_no_post_is_lost(club):
    club.close()
    summary = club.act(posting.approve, anyway=True)
    club.act(rulings.set_prose, "For the next turn.")
    club.say("Ваня", "Order: hold")
    club.run()
    assert club.act(take_back) == summary
    assert (club.turn.number, club.turn.phase, club.questions) == (2, "rolled", {"Ваня": "late"})
    club.act(rulings.answer, "Ваня", accept=True, reason="He was on time.")
    assert club.draft.block.secret == summary.block.secret
    club.paste()
    assert (club.turn.number, club.orders, club.questions, club.notes) == (3, {}, {}, [])
    assert (club.turn.prose, club.verify().turns) == ("For the next turn.", 2)


@pytest.mark.parametrize("kind", ["opening", "notice", "erratum", "handover"])
def test_any_mark_can_be_taken_back(tmp_path, kind):
    club = Club(tmp_path / "game", None) if kind == "opening" else in_round_one(tmp_path / "game")
    acts = {
        "notice": (timing.extend,),
        "erratum": (rulings.correct, "Ваня", "start 2", "misread"),
        "handover": (rulings.hand_over, "Heir"),
    }
    if kind in acts:
        club.act(*acts[kind])

    def standing():
        turn = club.turn
        return turn.number, turn.state, turn.announced, turn.heir, turn.pending

    before = standing()
    for _ in range(2):
        club.act(posting.approve, kind)
        assert standing() != before
        club.act(take_back)
        assert standing() == before


def test_what_stands_in_the_thread_cannot_be_taken_back(club):
    club.close()
    summary = club.act(posting.approve, anyway=True)
    club.say(GM, summary.parts[0])
    with pytest.raises(PbpError, match="no mark"):
        club.act(take_back)


def test_a_mark_stays_while_the_new_turn_has_rulings(by_hand):
    copied_summary(by_hand)
    by_hand.act(posting.approve)
    by_hand.act(rulings.enter_order, "Ваня", "hold")
    with pytest.raises(PbpError, match="Undo"):
        by_hand.act(take_back)
    by_hand.act(rulings.undo)
    assert by_hand.act(take_back).kind == "summary"


@pytest.mark.parametrize("cron", [False, True])
def test_the_first_turn_closes_at_once_since_no_other_can_be_meant(new_club, cron):
    club = new_club()
    club.act(timing.tell_of_turn)
    club.say(GM, club.text)
    if cron:
        club.run()
    club.act(timing.close_shown_turn)
    assert (club.turn.number, club.turn.phase) == (1, "rolled")


def test_taking_a_mark_back_does_not_ask_for_the_post_to_be_pasted_from_the_history(club):
    club.close()
    club.act(posting.approve, anyway=True)
    told = club.act(lambda table: take_back(table) and [note.code for note in table.news])
    assert ("unmarked" in told, "not_in_thread" in told) == (True, False)
