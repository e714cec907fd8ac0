"""A turn keeps the channel and tag that its opening post announced."""

from pbp.referee.gm import rulings, timing
from pbp.referee.gm.config_editing import edit_config
from tests.club import ACCOUNTS, GM


def change(club, **orders):
    club.act(edit_config, lambda config: config["orders"].update(orders))


def test_a_new_tag_applies_from_the_next_summary(new_club):
    club = new_club(login=True, orders={"via": "messages", "tag": "cup"}).begin().play()
    club.edit_config('"cup"', '"yard"')
    club.whisper("Ваня", "move 4", subject="cup")
    assert (club.run(), club.run(), club.orders) == (["channel_waits"], [], {"Ваня": "move 4"})
    club.act(timing.remind)
    assert "starts with cup" in club.text
    club.close()
    assert "starts with yard" in club.text
    club.paste()
    club.whisper("Маша", "hold", subject="yard")
    assert (club.run(), club.notes, club.orders) == ([], [], {"Маша": "hold"})


def test_going_public_makes_no_order_of_earlier_prose_even_after_an_erratum(new_club):
    club = new_club(login=True, orders={"via": "messages", "tag": "cup"}).begin().play()
    club.say("Леня", "move 9")
    change(club, via="public")
    club.act(rulings.correct, "Ваня", "start 2", "misread")
    club.paste()
    club.whisper("Ваня", "move 3", subject="cup")
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 3"}
    club.paste()
    club.say("Леня", "move 9")
    assert (club.run(), club.orders) == ([], {"Леня": "move 9"})


def test_the_draft_that_was_pasted_decides_and_a_change_can_be_taken_back(club):
    club.close()
    pasted = club.draft
    change(club, via="messages")
    club.paste(pasted)
    club.say("Ваня", "move 3")
    club.run()
    assert (club.notes, club.orders) == (["channel_waits"], {"Ваня": "move 3"})
    change(club, via="public")
    assert club.notes == []


def test_private_threads_are_read_to_the_end_of_their_last_turn(new_club, tmp_path):
    club = new_club()
    seats = [{"name": name, "account": account} for name, account in ACCOUNTS.items()]
    hidden = [seat | {"private_thread": club.forum.topic_url(2)} for seat in seats]
    club = type(club)(tmp_path / "threads", club.forum, players=hidden, orders={"via": "threads"})
    club.say(GM, "Your orders go here.", topic=2)
    club.begin().act(edit_config, lambda config: config.update(players=seats, orders={"via": "public"}))
    club.say("Ваня", "start 2", topic=2)
    club.run()
    assert club.orders == {"Ваня": "start 2"}
