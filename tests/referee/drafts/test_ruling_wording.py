"""A post says what happened, and no worse of a player than is known."""

import pytest

from pbp.games.registry import load_game
from pbp.referee.gm import rulings, timing
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from pbp.referee.store.journal import Ruling
from pbp.render.writer import Writer
from tests.club import START, Club


def late(club, text="Order: move 2"):
    club.close()
    club.say("Ваня", text)
    club.run()


def test_a_refused_late_order_is_not_called_missing(club):
    late(club)
    club.act(rulings.answer, "Ваня", accept=False)
    assert "Ваня: [i]the order came late and does not count" in club.text
    assert "Маша: [i]no order came" in club.text


def test_a_refused_unclear_order_is_not_called_missing(club):
    club.say("Ваня", "Order: move 2 or move 3")
    club.close()
    club.act(rulings.answer, "Ваня", accept=False)
    assert "Ваня: [i]the order was unclear" in club.text and "An unclear post from Ваня" in club.text


def test_an_order_that_was_surely_late_is_called_so(club):
    late(club)
    club.act(rulings.answer, "Ваня", accept=True, reason="his train")
    assert "Ваня's order came after the deadline, and is accepted." in club.text


def test_an_answer_to_our_own_question_is_called_one(club):
    club.say("Ваня", "Order: move 2 or move 3")
    club.close()
    club.paste()
    club.say("Ваня", "Order: move 3")
    club.run()
    if club.questions:
        club.act(rulings.answer, "Ваня", accept=True)
    assert "Ваня: move to 3" in club.text and "late" not in club.text


def test_orders_pasted_after_the_deadline_are_not_doubted_in_public(tmp_path):
    club = Club(tmp_path / "game", None)
    club.act(posting.approve)
    club.to_deadline(hours=2)
    club.act(import_posts, [("paste", b"ivan: start 2\nmasha: start 5")])
    for who in club.questions:
        club.act(rulings.answer, who, accept=True)
    club.act(timing.close_now)
    assert "Ваня: start on cell 2" in club.text
    assert "late" not in club.text and "ruling" not in club.text


def test_of_two_corrections_to_one_order_the_later_is_printed(club):
    club.say("Ваня", "Order: move 2")
    club.play()
    club.act(rulings.correct, "Ваня", "move 3", "first thought")
    club.act(rulings.correct, "Ваня", "move 4", "second thought")
    readable = club.text.partition("pbp proof")[0]
    assert "was “move to 2”, now “move to 4”" in readable and "first thought" not in readable


def test_a_reply_is_titled_after_the_game_and_the_turn(new_club):
    club = new_club(title="Yard cup").begin()
    club.close()
    assert club.look(lambda table: posting._subject(table, club.draft)) == "Yard cup. Jump ball"


def war(folder, language):
    club = Club(folder / "game", None, game="war", language=language, options={"scenario": "spain"})
    club.act(posting.approve)
    return club


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        (
            "en",
            [
                "Ваня loses 2 HP.",
                "Ваня is healed by 2 HP.",
                "Маша gains 5 HP.",
                "arrive: Otto at 60 m.",
                "\nZombie 1: ",
            ],
        ),
        (
            "ru",
            [
                "уменьшились на 2.",
                "восстановлены на 2.",
                "выросли на 5.",
                "Otto на отметке 60 м.",
                "\nЗомби 1: ",
            ],
        ),
    ],
)
def test_the_gms_changes_are_sentences_about_what_they_came_to(tmp_path, language, sentences):
    club = war(tmp_path, language)
    for who, key, value in [
        ("Ваня", "hp", "-2"),
        ("Ваня", "heal", "5"),
        ("Маша", "hp", "+5"),
        ("", "reinforcements", "Otto (German) at 60"),
    ]:
        club.act(rulings.override, who, key, value, "the plot")
    club.act(timing.close_now)
    for who in club.questions:
        club.act(rulings.enter_order, who, "wait")
    told = club.text.partition("[code]")[0]
    assert [sentence for sentence in sentences if sentence not in told] == []
    assert not [line for line in told.splitlines() if line[:1].islower()]


def test_healing_tells_what_came_back(tmp_path):
    club = war(tmp_path, "en")
    club.act(rulings.override, "Ваня", "hp", "-2", "a fall")
    club.act(rulings.enter_order, "Маша", "heal Ваня by 5")
    club.act(timing.close_now)
    assert "patched up Ваня, healing 2 HP" in club.text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", ["war", "streetball"])
def test_every_field_has_its_sentence(game, language):
    rules = load_game(game)
    state = rules.practice(setup := rules.sample(language))
    people = [*(player.person for player in setup.players), *rules.extras(state)]
    writer = Writer(language, game=game, people=people)
    for field in rules.fields(state):
        ruling = Ruling(
            "override", START, who=field.who, key=field.key, value=field.value or "1", private=field.private
        )
        sentence = writer.phrase("rulings", "override", ruling=ruling, was={}, now={})
        assert sentence[0].isupper() and sentence.endswith(".") and "set to" not in sentence
