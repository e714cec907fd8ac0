"""Which post counts."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import replace_account
from tests.club import GM


def test_the_last_clear_order_counts_and_chatter_cancels_nothing(club):
    club.say("Ваня", "move 2")
    club.say("Ваня", "движение на 3, перехват")
    club.say("Ваня", "Отличная погода сегодня!")
    club.run()
    assert club.orders == {"Ваня": "move 3, intercept"}
    assert club.questions == {}


def test_a_later_unclear_order_is_a_question_and_the_turn_waits_unrolled(club):
    club.say("Ваня", "move 2")
    club.say("Ваня", "Бегу на 3 или на 4")
    assert "question" in club.close()
    assert club.turn.phase == "frozen"
    assert club.turn.waiting("summary") is None
    club.act(rulings.enter_order, "ваня", "move 4")
    assert club.draft.block.orders == {"Ваня": "move 4"}
    assert "The GM's rulings" in club.text
    assert "after the roll" not in club.text


def test_a_choice_for_later_does_not_settle_an_unclear_order(club):
    club.say("Ваня", "Бегу на 3 или на 4")
    club.say("Ваня", "restart 2")
    club.run()
    assert list(club.questions) == ["Ваня"]


def test_quotes_struck_text_code_and_strangers_give_no_orders(club):
    club.say("Маша", "[quote=ivan]move 2[/quote] Согласна.")
    club.say("Леня", "[s]move 9[/s]")
    club.say("Петя", "[code]move 9[/code]")
    club.say("passer-by", "move 3")
    club.say("Ivan", "move 3")
    club.run()
    assert (club.orders, club.questions) == ({}, {"Леня": "struck_order", "Петя": "code_order"})
    assert club.notes == ["near_miss"]


def test_an_edit_counts_once_and_every_version_is_kept(club):
    post = club.say("Ваня", "move 2")
    club.run()
    club.forum.edit(post, "move 3")
    club.run()
    club.run()
    assert club.orders == {"Ваня": "move 3"}
    assert len(club.look(lambda table: table.record.versions_of("public", post))) == 2


def test_deleting_a_post_withdraws_its_order_only(club):
    club.say("Ваня", "move 2")
    later = club.say("Ваня", "move 3")
    club.run()
    club.forum.delete(later)
    club.run()
    assert club.orders == {"Ваня": "move 2"}


def test_editing_an_earlier_order_after_a_later_one_is_a_question(club):
    earlier = club.say("Ваня", "move 2")
    club.say("Ваня", "move 3")
    club.run()
    club.forum.edit(earlier, "move 4")
    club.run()
    assert club.questions == {"Ваня": "edited_earlier"}
    assert club.slots["Ваня"].question.readings == ("move 4", "move 3")


def test_a_hold_and_a_missed_turn_differ(club):
    club.say("Ваня", "hold")
    club.close()
    assert club.draft.block.orders == {"Ваня": "hold"}
    assert "Маша: [i]no order came" in club.text
    assert "Ваня: [i]no order" not in club.text


def test_a_renamed_account_is_known_by_its_id_and_a_namesake_is_not(club):
    club.say("Ваня", "move 2")
    club.run()
    club.say("Ваня", "move 3")
    club.forum.posts[-1].author = "ivan the second"
    club.say("impostor", "move 4")
    club.forum.posts[-1].author = "ivan"
    club.run()
    assert club.orders == {"Ваня": "move 3"}


def test_a_replaced_player_gives_no_more_orders(club):
    club.say("Ваня", "move 2")
    club.run()
    club.act(replace_account, "Ваня", "newcomer")
    club.say("Ваня", "move 3")
    club.run()
    assert club.orders == {"Ваня": "move 2"}
    club.say("newcomer", "move 4")
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 4"}
    assert "is now played by newcomer" in club.text


def test_a_renamed_character_keeps_the_handle(club):
    club.edit_config('name = "Ваня"', 'name = "Иван [b]@all"')
    club.say("Ваня", "move 2")
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 2"}
    assert "Иван [b]@all" not in club.text
    club.paste()
    club.play()
    assert club.verify().turns == 3
    assert any("Иван [b]@all" in post.text for post in club.public_posts())


def test_a_forged_marker_opens_nothing(club):
    club.close()
    club.paste(author="ivan")
    assert club.turn.phase == "rolled"
    assert club.notes == ["wrong_account"]


def test_a_failed_read_is_an_error_and_never_no_orders(club):
    club.say("Ваня", "move 2")
    club.forum.fail("login page", times=None)
    with pytest.raises(PbpError, match=r"log"):
        club.close()
    assert club.turn.phase == "open"
    club.forum.mend()
    club.wait(hours=1)
    club.run()
    assert club.draft.block.orders == {"Ваня": "move 2"}


def test_a_quiet_run_says_nothing_and_reads_only_the_open_turn(new_club):
    club = new_club()
    for number in range(2000):
        club.forum.add("crowd", f"Post {number}")
    club.begin()
    club.run()
    club.forum.log.clear()
    assert club.run() == []
    assert len(club.forum.log) == 1


def test_an_edited_or_deleted_summary_is_reported_and_rolls_nothing_back(club):
    summary = club.forum.posts[-1]
    assert summary.author == GM
    assert club.notes == []
    club.forum.edit(summary.id, summary.text.replace("Orders", "Wishes"))
    club.say("Ваня", "move 2")
    assert "post_edited" in club.run()
    club.forum.delete(summary.id)
    club.say("Маша", "move 3")
    assert "post_deleted" in club.run()
    assert (club.turn.number, club.orders) == (2, {"Ваня": "move 2", "Маша": "move 3"})


def test_the_gm_may_add_words_when_pasting_but_not_drop_them(club):
    club.close()
    club.say(GM, f"What a day!\n{club.text}")
    assert "post_differs" not in club.run()
    club.close()
    club.say(GM, club.text.replace("no order came", ""))
    assert "post_differs" in club.run()


def test_an_old_edit_mark_does_not_date_a_new_edit(club):
    post = club.say("Ваня", "move 2")
    club.forum.edit(post, "move 3", time=club.now)
    club.run()
    club.forum.edit(post, "move 4")
    club.to_deadline(hours=6)
    club.run()
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {"Ваня": "maybe_late"})


def test_a_late_order_below_a_post_that_the_summary_is_edited_into_does_not_slide(club):
    club.close()
    placeholder = club.say(GM, "The summary is coming.")
    club.say("Ваня", "move 3")
    club.wait(minutes=30)
    club.forum.edit(placeholder, club.text, time=club.now)
    club.run()
    assert (club.turn.number, club.orders, club.questions) == (3, {}, {"Ваня": "which_turn"})


def test_an_order_edited_between_the_roll_and_the_summary_is_reported(club):
    post = club.say("Ваня", "move 3")
    club.close()
    club.forum.edit(post, "move 4", time=club.now)
    club.paste()
    assert (club.orders, club.notes) == ({}, ["old_post_edited"])


def test_last_turns_post_edited_into_a_new_order_is_reported_by_a_later_poll(club):
    post = club.say("Ваня", "move 3")
    club.play().run()
    club.forum.edit(post, "move 4", time=club.now)
    assert (club.run(), club.orders) == (["old_post_edited"], {})
    assert not club.play().notes
