"""Slips that a GM, a player or a forum can make, none of which may lose an order or spoil the thread."""

from contextlib import suppress
from datetime import timedelta

import pytest
import requests

from pbp.errors import PbpError
from pbp.forum.account import sending
from pbp.forum.http.credentials import save_secret
from pbp.forum.paste.saved import write_post
from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import edit_config, replace_account
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from pbp.referee.running.archive import backup, restore
from tests.club import GM
from tests.referee.intake.test_pastes import in_round_one, paste, written


def test_posting_under_another_account_is_done_once_and_explained(new_club, monkeypatch):
    monkeypatch.setattr(sending, "LOOKING_PAUSES", (0,))
    club = new_club(auto_post=True, forum={"login": "RefBot"})
    save_secret(club.folder, password=club.forum.password("RefBot"))
    with suppress(PbpError):
        club.begin().close()
    club.wait(hours=1)
    with pytest.raises(PbpError, match="under the account RefBot"):
        club.run()
    assert sum(post.author == "RefBot" for post in club.forum.posts) == 1


def test_a_post_that_a_moderator_rejected_can_be_sent_again_by_the_gm(new_club):
    club = new_club(login=True, auto_post=True).begin()
    club.forum.moderated = True
    with pytest.raises(PbpError, match="moderator"):
        club.close()
    club.forum.moderated = False
    club.wait(days=3)
    assert "posted" not in club.run()
    club.post()
    assert club.turn.number == 2


def test_a_deleted_summary_posted_again_keeps_the_orders_and_verifies_even_below_its_erratum(club):
    summary = club.play().forum.posts[-1]
    club.say("Маша", "move 4")
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    club.forum.delete(summary.id)
    club.run()
    club.say(GM, summary.text)
    club.run()
    assert club.orders == {"Маша": "move 4"}
    assert club.play().verify().turns == 3


def test_a_ruling_on_someone_who_then_leaves_does_not_stop_the_turn(new_club):
    club = new_club(game="war").begin()
    for who in ("Ваня", "Петя"):
        club.say(who, "Order: this or that")
    club.close()
    club.act(rulings.enter_order, "Петя", "wait")
    club.act(edit_config, lambda config: config["players"].pop())
    club.act(rulings.enter_order, "Ваня", "wait")
    club.paste()
    assert club.verify().turns == 1


def test_a_config_that_the_next_turn_would_refuse_is_refused_now(club):
    club.close()
    before = (club.folder / "config.toml").read_bytes()
    with pytest.raises(PbpError):
        club.act(edit_config, lambda config: config["players"][0].update(name="Зоя", account="zoe"))
    assert (club.folder / "config.toml").read_bytes() == before


def test_a_private_page_or_conversation_is_never_taken_for_public(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    club.forum.add("ivan", "start 2", topic=2)
    paste(club, written(club, "ivan", "Заявка: встаю на 3 или на 4"), private=True)
    conversation = written(club, GM, club.draft.parts[0]) + written(club, "ivan", "start 3")
    for data in (requests.get(club.forum.topic_url(2)).content, conversation.encode()):
        with pytest.raises(PbpError, match="--private"):
            club.act(import_posts, [("file", data)])
    assert club.act(import_posts, [("file", requests.get(club.forum.thread_url).content)]).new == 0


def test_a_question_that_names_a_private_order_goes_privately_even_in_a_public_game(club):
    post = club.say("Ваня", "move 2")
    club.run()
    paste(club, written(club, "ivan", "move 7, intercept"), private=True)
    club.forum.edit(post, "move 4", time=club.now)
    club.run()
    assert club.draft.to == "ivan"


def test_going_back_to_an_earlier_order_in_undated_pastes_is_a_question(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages"})
    news = [paste(club, f"move {cell}", private=True, author="Ваня").new for cell in (2, 3, 2, 2)]
    assert (news, club.questions) == ([1, 1, 1, 0], {"Ваня": "went_back"})
    club.act(rulings.answer, "Ваня", accept=True)
    assert club.orders == {"Ваня": "move 2"}


def test_going_back_to_an_earlier_order_in_saved_pages_goes_by_the_edit(club):
    post = club.say("Ваня", "move 2")
    for cell in (3, 2, 3):
        club.wait(hours=1)
        club.forum.edit(post, f"move {cell}", time=club.now)
        club.act(import_posts, [("page", requests.get(club.forum.thread_url).content)])
    assert club.orders == {"Ваня": "move 3"}


def test_two_messages_of_one_minute_are_two_messages(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages"})
    order = written(club, "ivan", "move 2")
    paste(club, order, private=True)
    paste(club, order.replace("move 2", "Good night!"), private=True)
    assert club.orders == {"Ваня": "move 2"}


def test_a_pasted_post_that_is_mended_and_then_polled_rolls_once(new_club):
    club = new_club(game="freeform").begin()
    post = club.say("Ваня", "I jmup.\n/roll 1d20")
    paste(club, write_post("ivan", club.now, "I jmup.\n/roll 1d20"))
    club.forum.edit(post, "I jump.\n/roll 1d20", time=club.now)
    club.close()
    assert list(club.draft.block.requests) == ["Ваня roll 1"]


def test_orders_imported_before_a_forgotten_approve_are_asked_about(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages"})
    club.act(rulings.close_now)
    club.wait(hours=3)
    paste(club, "move 3", private=True, author="Ваня")
    club.act(posting.approve)
    assert (club.turn.number, club.questions) == (3, {"Ваня": "which_turn"})


def test_approve_does_not_take_an_unseen_notice_for_the_summary(club):
    club.close()
    club.wait(hours=23)
    club.paste()
    with pytest.raises(PbpError, match="--draft notice"):
        club.act(posting.approve)


def test_a_stale_draft_is_reported_and_its_erratum_ignores_what_was_never_published(club):
    club.close()
    stale = club.draft
    club.act(rulings.override, "Маша", "cell", "9", "a slip")
    club.paste(stale)
    assert club.notes == ["stale_draft"]
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    assert club.verify().turns == 2


def test_a_new_players_message_is_opened_by_the_very_poll_that_freezes(new_club):
    club = new_club(login=True, orders={"via": "messages"}).begin()
    club.close()
    club.act(replace_account, "Ваня", "newcomer")
    deadline = club.draft.deadline
    club.say(GM, club.text)
    club.whisper("newcomer", "move 3")
    club.now = deadline + timedelta(hours=6)
    club.run()
    assert club.draft.block.orders == {"Ваня": "move 3"}


def test_an_older_unread_post_does_not_overrule_the_gm(club):
    club.say("Ваня", "move 2")
    club.wait(minutes=3)
    club.act(rulings.enter_order, "Ваня", "move 3")
    club.run()
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {"Ваня": "before_the_gm"})
    club.act(rulings.answer, "Ваня", accept=False)
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {})


def test_a_refused_order_stays_refused_after_an_extension(club):
    club.say("Маша", "Бегу на 3 или на 4")
    club.close()
    club.say("Ваня", "move 3")
    club.run()
    club.act(rulings.answer, "Ваня", accept=False)
    club.act(rulings.extend)
    assert (club.orders, list(club.questions)) == ({}, ["Маша"])


def test_a_split_opening_a_part_pasted_twice_and_chatter_all_verify(new_club):
    club = new_club(game="war", forum={"max_length": 1000}).begin()
    club.say(GM, "pbp proofs are at the bottom of each summary.")
    club.close()
    for part in club.draft.parts:
        club.say(GM, part)
        club.say(GM, part)
    assert club.verify().turns == 1


def test_parts_and_summaries_that_the_forum_merges_into_one_post_are_all_seen(new_club):
    club = new_club(login=True, orders={"via": "messages"}, forum={"max_length": 1000}).begin()
    last = club.forum.posts[-1]
    for _ in range(3):
        club.close()
        for part in club.draft.parts:
            club.forum.edit(last.id, f"{last.text}\n\n{part}", time=club.now)
            club.run()
        club.whisper("Ваня", "hold")
    club.run()
    assert (club.verify().turns, club.notes, club.orders) == (3, [], {"Ваня": "hold"})


def restored(club, saved):
    club.folder = club.folder.with_name("restored")
    restore(saved, club.folder, club.clock)
    return club.run()


def test_a_backup_from_before_the_opening_catches_up_with_it_and_with_an_erratum(new_club):
    club = new_club()
    saved = club.act(backup)
    club.act(rulings.set_prose, "Welcome!")
    club.begin().play(2)
    club.act(rulings.correct, "Ваня", "move 2", "misread")
    club.paste()
    standing = club.turn.opened.standing
    restored(club, saved)
    assert club.turn.opened.standing == standing
    assert club.play().verify().turns == 3


@pytest.mark.parametrize("via", ["public", "messages"])
def test_a_restored_backup_keeps_the_deadline_and_reports_only_what_was_not_played(new_club, via):
    club = new_club(login=True, orders={"via": via}).begin()
    saved, send = club.act(backup), club.say if via == "public" else club.whisper
    send("Маша", "start 3")
    club.play()
    send("Ваня", "move 3")
    send("Ваня", "move 4")
    club.close()
    send("Леня", "move 7")
    club.paste()
    deadline = club.turn.deadline
    club.to_deadline(hours=-6)
    club.folder = club.folder.with_name("restored")
    restore(saved, club.folder, club.clock)
    save_secret(club.folder, password=club.forum.password(GM))
    assert set(club.run()) == {"caught_up", "posted", "too_late"}
    assert (club.turn.deadline, club.turn.pending) == (deadline, [])
    assert [note.name for note in club.turn.notes] == ["Леня"]


def test_a_backup_that_missed_a_notice_pauses(club):
    saved = club.act(backup)
    club.act(rulings.extend, "3d")
    club.paste()
    assert "restored_notice" in restored(club, saved)
    assert club.turn.paused


def test_a_backup_that_missed_a_handover_stands_down(club):
    saved = club.act(backup)
    club.act(rulings.hand_over, "Heir")
    club.paste()
    restored(club, saved)
    assert club.turn.heir.topic == "Heir"


def test_a_mistaken_handover_is_called_off_with_a_new_chain(club):
    club.act(rulings.hand_over, "Hier")
    club.paste()
    club.act(rulings.hand_over, GM)
    club.paste()
    verdict = club.play(2).verify()
    assert (verdict.turns, len(verdict.commitments), verdict.warnings) == (3, 2, [])


def test_a_summary_pasted_without_its_last_line_is_known_by_its_seal(club):
    club.close()
    club.say(GM, club.text.rpartition("\n")[0])
    club.run()
    assert (club.turn.number, club.notes) == (3, ["post_differs"])


def test_a_characters_line_among_accounts_lines_is_a_question_about_that_character(tmp_path):
    club = in_round_one(tmp_path)
    paste(club, "ivan: move 2", "Маша: move 3")
    assert (club.orders, club.questions) == ({"Ваня": "move 2"}, {"Маша": "broken_tag"})


def test_a_message_copied_from_machinas_page_names_its_author(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages"})
    paste(club, "Conversation", "masha » <me> | March 1, 2027, 9:30 a.m. | pbp-22b1", "move 3", private=True)
    assert club.orders == {"Маша": "move 3"}


def test_a_seed_may_follow_a_greeting(new_club):
    club = new_club().begin()
    club.say("Маша", "Всем удачи! зерно: ёжик")
    club.close()
    assert club.draft.block.seeds == "ёжик"


def test_a_player_named_in_lower_case_gets_no_article(new_club):
    club = new_club(game="war", players=[{"name": "pete", "account": "pete"}]).begin()
    club.close()
    assert ("at pete" in club.text, "the pete" in club.text) == (True, False)


def test_a_pasted_message_counts_though_the_same_words_were_posted_in_public(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    club.say("Ваня", "start 3")
    club.run()
    paste(club, "start 3", private=True, author="Ваня")
    assert club.orders == {"Ваня": "start 3"}


def test_an_old_edit_mark_does_not_date_a_new_edit(club):
    post = club.say("Ваня", "move 2")
    club.forum.edit(post, "move 3", time=club.now)
    club.run()
    club.forum.edit(post, "move 4")
    club.to_deadline(hours=6)
    club.run()
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {"Ваня": "maybe_late"})


def test_pasting_the_wrong_thread_after_the_deadline_closes_nothing(tmp_path):
    club = in_round_one(tmp_path)
    club.to_deadline(hours=1)
    paste(club, written(club, "stranger", "move 2"))
    assert club.turn.phase == "open"


def test_a_private_post_pasted_again_with_a_typo_mended_rolls_once(tmp_path):
    club = in_round_one(tmp_path, game="freeform", orders={"via": "messages"})
    post = written(club, "ivan", "I atack.\n/roll d20")
    for text in (post, post.replace("atack", "attack")):
        paste(club, text, private=True)
    assert len(club.slots["Ваня"].requests) == 1


def test_the_same_words_count_again_under_a_replaced_account(tmp_path):
    club = in_round_one(tmp_path)
    paste(club, "move 2", author="Ваня")
    club.act(replace_account, "Ваня", "newcomer")
    paste(club, "move 2", author="Ваня")
    assert club.orders == {"Ваня": "move 2"}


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


def test_last_turns_post_edited_into_a_new_order_is_reported_by_a_paste(tmp_path):
    club = in_round_one(tmp_path)
    thread = written(club, "ivan", "move 3")
    paste(club, thread)
    club.act(rulings.close_now)
    summary = written(club, GM, club.text)
    paste(club, thread, summary)
    assert not club.notes
    paste(club, thread.replace("move 3", "move 4"), summary)
    assert (club.orders, club.notes) == ({}, ["old_post_edited"])


def test_lines_that_all_name_characters_are_all_orders_even_if_one_is_also_an_account(tmp_path):
    names = {"Vanya": "ivan", "Masha": "masha", "Lenya": "leon", "Petya": "pete"}
    club = in_round_one(tmp_path, players=[{"name": name, "account": one} for name, one in names.items()])
    paste(club, "Vanya: move 2", "Masha: move 4")
    assert club.orders == {"Vanya": "move 2", "Masha": "move 4"}
