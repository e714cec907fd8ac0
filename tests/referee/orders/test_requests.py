"""A player's several posts in a turn, and the dice that they ask for."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings, timing
from pbp.referee.orders.dice_requests import MAX_ROLLS
from pbp.referee.outbox import posting
from tests.pasting import in_round_one, paste, written

ATTACK = "I attack the orc. /roll 1d20+5"


@pytest.fixture
def story(tmp_path):
    return in_round_one(tmp_path, game="freeform")


@pytest.mark.parametrize(
    ("posts", "rolled", "seconds"),
    [
        (["Бью орка мечом /roll d20+5", "Бью волка мечом /roll d20+5"], ["1d20+5"] * 2, 1),
        ([ATTACK, "/roll d20 + 5"], ["1d20+5"] * 2, 1),
        ([f"{ATTACK} # Sword", f"Again! {ATTACK} # sword"], ["1d20+5"] * 2, 1),
        ([f"{ATTACK} # sword", f"{ATTACK} # dagger"], ["1d20+5"] * 2, 0),
        ([f"{ATTACK}\n/roll d8", "I attack the orc. /roll 1d20+6"], ["1d20+5", "1d8", "1d20+6"], 0),
        (["/roll 1d2o", "/roll 1d20"], ["1d20"], 0),
    ],
)
def test_a_request_in_a_new_post_is_a_new_roll(story, posts, rolled, seconds):
    paste(story, *(written(story, "ivan", text) for text in posts))
    story.act(timing.close_now)
    assert story.draft.block.requests == {f"Ваня roll {n}": roll for n, roll in enumerate(rolled, 1)}
    assert story.text.count("the second such roll") == seconds


def test_a_post_accepted_after_the_roll_changes_no_earlier_die(story):
    paste(story, written(story, "ivan", ATTACK))
    story.act(timing.close_now)
    dice = story.draft.block.dice
    paste(story, written(story, "ivan", ATTACK.replace("+5", "+6")))
    story.act(rulings.answer, "Ваня", accept=True, reason="a typo")
    assert story.draft.block.requests == {"Ваня roll 1": "1d20+5", "Ваня roll 2": "1d20+6"}
    assert dice.items() < story.draft.block.dice.items()


def test_a_flood_of_requests_is_refused_once_past_the_limit(story):
    paste(story, *(written(story, "ivan", f"Volley {n}\n" + "/roll d20\n" * 20) for n in range(30)))
    story.act(timing.close_now)
    assert len(story.draft.block.requests) == MAX_ROLLS
    assert story.text.count(f"is {MAX_ROLLS} requests") == 1


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "Posted: Ваня."), ("ru", "Написали: Ваня.")],
)
def test_the_summary_names_who_posted_and_repeats_no_post(tmp_path, language, line):
    club = in_round_one(tmp_path, game="freeform", language=language)
    paste(club, *(written(club, "ivan", text) for text in ("I sneak.", "OOC: away", "I sneak.")))
    paste(club, written(club, "ivan", "I steal the purse."), private=True)
    club.act(timing.close_now)
    assert line in club.text and "sneak" not in club.text and "purse" not in club.text


def test_dice_in_the_gms_text_are_rolled_but_not_in_a_correction(story):
    text = "I climb. /roll 2d6 # climb"
    with pytest.raises(PbpError, match="sides"):
        story.act(rulings.enter_order, "Ваня", "I climb. /roll 2d0")
    assert not story.turn.rulings
    story.act(rulings.enter_order, "Ваня", text)
    story.act(timing.close_now)
    assert story.draft.block.requests == {"Ваня roll 1": "2d6"}
    story.act(posting.approve)
    with pytest.raises(PbpError, match="cannot add or change a roll"):
        story.act(rulings.correct, "Ваня", "I climb. /roll 3d6", "misread")
    with pytest.raises(PbpError, match='reads as "post"'):
        story.act(rulings.correct, "Ваня", "I swim.", "misread")


@pytest.mark.parametrize(("second", "rolls"), [("dagger", 2), ("sword", 2)])
def test_hidden_rolls_are_made_and_their_comments_stay_hidden(story, second, rolls):
    for weapon in ("sword", second):
        text = f"I sneak up behind the orc and strike at him. /roll 1d20+5 # {weapon}"
        paste(story, written(story, "ivan", text), private=True)
    story.act(timing.close_now)
    assert len(story.draft.block.requests) == rolls
    assert "sword" not in story.text
    assert "dagger" not in story.text


def test_the_same_hidden_aside_does_not_make_two_open_rolls_one(story):
    for deed in ("I climb the wall.", "Then I pick the lock."):
        paste(story, written(story, "ivan", f"{deed} /roll d20\n[hide]I wink[/hide]"))
    story.act(timing.close_now)
    assert len(story.draft.block.requests) == 2
