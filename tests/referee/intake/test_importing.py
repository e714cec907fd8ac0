"""Pastes that are easy to take for something else."""

import pytest
import requests

from pbp.errors import PbpError
from pbp.forum.paste.saved import write_post
from pbp.referee.gm import rulings, timing
from pbp.referee.gm.config_editing import replace_account
from pbp.referee.intake.importing import import_posts
from pbp.referee.outbox import posting
from pbp.referee.status import story_html
from tests.club import GM
from tests.pasting import in_round_one, paste, written


def test_a_private_page_or_conversation_is_never_taken_for_public(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    club.forum.add("ivan", "start 2", topic=2)
    paste(club, written(club, "ivan", "Заявка: встаю на 3 или на 4"), private=True)
    conversation = written(club, GM, club.draft.parts[0]) + written(club, "ivan", "start 3")
    for data in (requests.get(club.forum.topic_url(2)).content, conversation.encode()):
        with pytest.raises(PbpError, match="--private"):
            club.act(import_posts, [("file", data)])
    assert club.act(import_posts, [("file", requests.get(club.forum.thread_url).content)]).new == 0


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
    club.act(timing.close_now)
    club.wait(hours=3)
    paste(club, "move 3", private=True, author="Ваня")
    club.act(posting.approve)
    assert (club.turn.number, club.questions) == (3, {"Ваня": "which_turn"})


def test_a_pasted_order_that_is_struck_out_is_a_question(tmp_path):
    club = in_round_one(tmp_path)
    paste(club, "[s]move 3[/s]", private=False, author="Ваня")
    assert club.questions == {"Ваня": "struck_order"}


def test_a_characters_line_among_accounts_lines_is_a_question_about_that_character(tmp_path):
    club = in_round_one(tmp_path)
    paste(club, "ivan: move 2", "Маша: move 3")
    assert (club.orders, club.questions) == ({"Ваня": "move 2"}, {"Маша": "broken_tag"})


def test_a_message_copied_from_machinas_page_names_its_author(tmp_path):
    club = in_round_one(tmp_path, orders={"via": "messages"})
    paste(club, "Conversation", "masha » <me> | March 1, 2027, 9:30 a.m. | pbp-22b1", "move 3", private=True)
    assert club.orders == {"Маша": "move 3"}


def test_a_pasted_message_counts_though_the_same_words_were_posted_in_public(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    club.say("Ваня", "start 3")
    club.run()
    paste(club, "start 3", private=True, author="Ваня")
    assert club.orders == {"Ваня": "start 3"}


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
    club.act(timing.close_now)
    assert list(club.draft.block.requests) == ["Ваня roll 1"]


def test_the_same_words_count_again_under_a_replaced_account(tmp_path):
    club = in_round_one(tmp_path)
    paste(club, "move 2", author="Ваня")
    club.act(replace_account, "Ваня", "newcomer")
    paste(club, "move 2", author="Ваня")
    assert club.orders == {"Ваня": "move 2"}


def test_last_turns_post_edited_into_a_new_order_is_reported_by_a_paste(tmp_path):
    club = in_round_one(tmp_path)
    thread = written(club, "ivan", "move 3")
    paste(club, thread)
    club.act(timing.close_now)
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


@pytest.mark.parametrize("via", ["messages", "public"])
def test_a_message_does_not_become_public_by_coming_beside_the_thread(tmp_path, via):
    club = in_round_one(tmp_path / "game", orders={"via": via})
    summary = club.look(lambda table: table.turn_at(1).summary)
    thread = written(club, GM, summary.parts[0]) + written(club, "masha", "A fine day.")
    sources = [
        ("thread.txt", thread.encode()),
        ("message.txt", written(club, "ivan", "Zebra!\nOrder: hold").encode()),
    ]
    if via == "messages":
        with pytest.raises(PbpError, match="say where this text is from"):
            club.act(import_posts, sources)
        club.act(import_posts, sources[:1])
        club.act(import_posts, sources[1:], private=True)
    else:
        club.act(import_posts, sources)
    club.act(timing.close_now)
    assert club.act(posting.approve).block.orders == {"Ваня": "hold"}
    story = club.look(story_html)
    assert ("Zebra" in story, "A fine day" in story) == (False, True)


@pytest.mark.parametrize(("private", "quoted"), [(None, False), (False, True)])
def test_text_that_names_no_author_is_quoted_only_if_the_gm_calls_it_public(tmp_path, private, quoted):
    club = in_round_one(tmp_path / "game")
    paste(club, "Zebra!\nOrder: hold", author="Ваня", private=private)
    club.act(timing.close_now)
    assert club.act(posting.approve).block.orders == {"Ваня": "hold"}
    assert ("Zebra" in club.look(story_html)) == quoted


def test_another_games_thread_is_refused(tmp_path):
    club, other = in_round_one(tmp_path / "game"), in_round_one(tmp_path / "other", title="Another")
    summary = other.look(lambda table: table.turn_at(1).summary)
    with pytest.raises(PbpError, match="another game's thread"):
        paste(club, written(club, GM, summary.parts[0]), written(club, "ivan", "hold"))
    assert club.orders == {}
