"""Dice that are answered while the turn is open: the players', the GM's, and secret ones."""

import re
import shutil
from dataclasses import replace

import pytest

from pbp.errors import PbpError
from pbp.referee.drafts.secret_rolls import still_sealed
from pbp.referee.gm import reveal, roll_for, rulings, timing
from pbp.referee.gm.config_editing import edit_config, replace_account
from pbp.referee.proof.block import BlockReader, ProofError
from pbp.referee.proof.sealed_facts import SealedFact
from pbp.referee.proof.thread_check import verify
from pbp.referee.running.watch import run_folder
from pbp.referee.setup.layout import RECORD
from pbp.referee.status import overview
from tests.club import ACCOUNTS, GM, new_club  # noqa: F401


@pytest.fixture
def story(new_club):  # noqa: F811
    return new_club(game="freeform", options={"counters": ["hp"]}).begin()


def answer(club):
    """The GM pastes the waiting answer."""
    club.run()
    draft = club.turn.waiting("rolls")
    club.paste(draft)
    return draft


def finish(club):
    club.close()
    summary = club.turn.waiting("summary")
    club.paste(summary)
    return summary


def lines(draft):
    return draft.parts[0].partition("\n\n")[0].splitlines()[1:]


def test_each_roll_is_answered_once_and_the_summary_proves_it(story):
    story.say("Ваня", "Бью орка мечом /roll d20+5")
    first = answer(story)
    story.say("Ваня", "Бью волка мечом /roll d20+5\n/roll 4d0")
    second = answer(story)
    assert (story.turn.phase, story.turn.pending, len(lines(first)), len(lines(second))) == ("open", [], 1, 2)
    assert "once its summary is out" in str(story.verify().unchecked)
    assert finish(story).block.dice == {**first.block.dice, **second.block.dice}
    verdict = story.verify()
    assert (verdict.dice, verdict.unchecked, verdict.warnings) == (2, [], [])


def test_an_edit_or_a_deletion_rerolls_nothing_and_hides_nothing(story):
    edited, deleted = story.say("Ваня", "/roll d20+1"), story.say("Маша", "/roll d100")
    shown = answer(story).block
    story.forum.edit(edited, "/roll 2d20kh1+9\n/roll d8")
    story.forum.delete(deleted)
    later = answer(story)
    assert later.block.requests == {"Ваня roll 2": "1d8"} and "roll 1 stands" in later.parts[0]
    summary = finish(story)
    assert summary.block.totals == {**shown.totals, **later.block.totals}
    assert summary.parts[0].count("edited or deleted") == 2
    assert story.verify().dice == 3


def test_any_changed_number_of_an_answer_fails(story):
    story.say("Ваня", "/roll d20+5")
    answer(story)
    finish(story)
    posts = story.public_posts()
    place = next(at for at, post in enumerate(posts) if ", rolls 1," in post.text)
    text = posts[place].text
    for digit in re.finditer(r"\d", text.partition("seal:")[0]):
        if "pbp proof" not in text[: digit.start()].rpartition("\n")[2]:
            forged = f"{text[: digit.start()]}{(int(digit[0]) + 1) % 10}{text[digit.end() :]}"
            with pytest.raises(ProofError):
                verify([*posts[:place], replace(posts[place], text=forged), *posts[place + 1 :]])


@pytest.mark.parametrize(
    ("forgery", "named"),
    [
        ({"totals": {"Ваня roll 1": "99"}}, "was altered"),
        ({"requests": {"Ваня roll 2": "1d20"}}, "leaves it out"),
    ],
)
def test_an_answer_that_is_forged_with_its_seal_fails_on_the_summary(story, forgery, named):
    story.say("Ваня", "/roll d20")
    forged = replace(answer(story).block, **forgery).sealed("")
    story.say(GM, f"[code]{replace(forged, text='').pieces(5000)[0]}[/code]")
    finish(story)
    with pytest.raises(ProofError, match=named):
        story.verify()


@pytest.mark.parametrize("game", ["freeform", "streetball"])
def test_the_gm_rolls_in_a_post_in_the_prose_and_by_command(new_club, game):  # noqa: F811
    club = new_club(game=game).begin()
    (seen,) = club.act(roll_for, "GM", "d100 # weather")
    club.act(roll_for, "ваня", "d4")
    club.say(GM, "The crowd stirs.\n/roll 2d6")
    club.run()
    club.act(rulings.set_prose, "Thunder! [roll]d12[/roll]")
    club.act(rulings.set_prose, "On second thoughts, silence.")
    block = finish(club).block
    assert block.requests == {
        "GM roll 1": "1d100",
        "Ваня roll 1": "1d4",
        "GM roll 2": "2d6",
        "GM roll 3": "1d12",
    }
    assert (block.totals["GM roll 1"], block.rulings) == (seen.rolled.summary, {})
    assert not club.verify().warnings


def test_the_gms_roll_is_made_where_the_forum_merges_it_into_a_post_of_pbps(story):
    story.act(rulings.set_prose, "Thunder!\n/roll d12")
    story.close()
    summary = story.draft
    story.forum.edit(
        story.paste(), f"{summary.parts[0]}\n\nThe orc swings.\n/roll d20\n[quote]/roll d4[/quote]"
    )
    story.run()
    first = story.draft
    story.forum.edit(story.paste(), f"{first.parts[0]}\n\n/roll d8")
    assert (first.block.requests, answer(story).block.requests) == (
        {"GM roll 1": "1d20"},
        {"GM roll 2": "1d8"},
    )
    assert "deleted" not in finish(story).parts[0]
    assert story.verify().dice == 3


def test_a_secret_roll_is_seen_by_the_gm_alone_until_it_is_opened(story):
    (seen,) = story.act(roll_for, "gm", "d999999 # the butler", secret=True)
    story.say("Маша", "I listen.\n/gmroll d20")
    total = seen.rolled.summary
    assert list(answer(story).block.seals) == ["turn 1 GM secret 1", "turn 1 Маша secret 1"]
    finish(story)
    public = "".join(post.text for post in story.public_posts())
    assert not any(word in public for word in (total, "butler", "999999"))
    assert total in story.look(overview).secret_rolls[0]
    assert "GM secret 1" in str(story.verify().unchecked)
    story.act(reveal)
    assert f"[b]{total}[/b]" in finish(story).parts[0]
    assert not story.verify().unchecked
    with pytest.raises(PbpError, match="No secret roll"):
        story.act(reveal)


def test_one_secret_roll_is_opened_and_gives_away_no_other(story):
    story.act(roll_for, "gm", "d20 # the curse", secret=True)
    finish(story)
    story.act(roll_for, "gm", "d20 # an ambush; d20 # a lie", secret=True)
    with pytest.raises(PbpError, match="No such secret roll"):
        story.act(reveal, "Ваня")
    (line,) = story.act(reveal, "gm", 2, 2)
    summary = finish(story)
    assert (line.request.comment, list(summary.block.opens)) == ("a lie", ["turn 2 GM secret 2"])
    secrets = [re.search(r"\w{64}", one.fact.text)[0] for one in story.look(still_sealed)]
    assert len(secrets) == 2 and not any(word in summary.parts[0] for word in (*secrets, "curse", "ambush"))
    assert story.verify().unchecked == ["Still sealed: turn 1 GM secret 1, turn 2 GM secret 1."]
    story.act(reveal)
    assert len(finish(story).block.opens) == 2 and not story.verify().unchecked


def test_a_secret_roll_that_was_sealed_with_chosen_faces_fails_when_it_is_opened(story):
    story.act(roll_for, "gm", "d999999", secret=True)
    story.act(reveal)
    block = finish(story).block
    ((name, opening),) = block.opens.items()
    salt, text = opening.split(" ", 1)
    fact = SealedFact(name, re.sub(r"=\d+ / \d+", "=1 / 1", text), salt)
    *posts, summary = story.public_posts()
    opened = next(one for post in posts for one in BlockReader().read(post.text))
    forged = replace(block, seals={name: fact.digest}, opens={name: fact.opening}).sealed(opened.seal)
    with pytest.raises(ProofError, match="the true roll is"):
        verify([*posts, replace(summary, text=forged.pieces(5000)[0])])


def test_a_restored_game_answers_nothing_twice_and_keeps_every_roll(story, tmp_path):
    shutil.copy(story.folder / RECORD, tmp_path / "backup")
    story.act(roll_for, "gm", "d6")
    story.act(roll_for, "gm", "d8", secret=True)
    gone = story.say("Ваня", "/roll d100")
    story.say("Ваня", "/roll d20")
    story.say(GM, "/gmroll d10")
    shown = answer(story).block
    story.forum.delete(gone)
    shutil.copy(tmp_path / "backup", story.folder / RECORD)
    story.run()
    assert not story.turn.pending
    story.act(reveal)
    block = finish(story).block
    assert (block.totals, list(block.opens)) == (shown.totals, ["turn 1 GM secret 2"])
    assert story.verify().turns == 1


def test_named_rolls_and_commands_serve_within_the_turn(story):
    story.say("Ваня", "/set dex 3\n/set bow d20+dex\n/hp 10/10")
    story.run()
    story.act(rulings.enter_order, "Ваня", "I climb the wall. /roll d6+dex")
    story.say("Ваня", "Ouch! /hp -4\n/roll bow")
    assert answer(story).block.requests == {"Ваня roll 1": "1d6+3", "Ваня roll 2": "1d20+3"}
    story.act(rulings.override, "Ваня", "hp", "-1")
    text = finish(story).parts[0]
    assert "I climb the wall" in text and "Ouch" not in text and "6/10" in text and "rulings" not in text
    verdict = story.verify()
    assert (verdict.unchecked, verdict.accounts_of) == ([], {})


def test_what_a_player_sets_in_private_takes_effect_and_enters_nothing_public(new_club):  # noqa: F811
    options = {"counters": ["hp"], "hidden": ["stress"]}
    club = new_club(game="freeform", login=True, options=options, orders={"via": "messages"}).begin()
    club.whisper("Ваня", "/stress 71\n/set poison d4+93\n/hp 5")
    club.close()
    club.act(rulings.enter_order, "Маша", "/stress 72", "sent by phone")
    club.act(rulings.override, "Леня", "stress", "73")
    club.act(rulings.undo, reason="a slip")
    club.paste()
    club.act(rulings.correct, "Петя", "/stress 74", "overlooked")
    club.paste()
    stress = [club.turn.state.character(who).counters.get("stress") for who in ACCOUNTS]
    assert [one and one.value for one in stress] == [71, 72, None, 74]
    assert club.turn.state.character("Ваня").names == {"poison": "d4+93"}
    public = "".join(post.text for post in club.public_posts())
    assert ("stress" in public, "poison" in public, "hp 5" in public) == (False, False, True)
    assert club.verify().headline.startswith("OK")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_honest_turn_is_checked_in_full_with_no_warning(new_club, language):  # noqa: F811
    club = new_club(game="freeform", language=language, options={"counters": ["hp"]}).begin()
    club.act(roll_for, "gm", "d20", secret=True)
    answer(club)
    club.act(rulings.override, "Ваня", "hp", "20/20")
    club.act(rulings.override, "Ваня", "hp", "-7")
    club.act(rulings.override, "Маша", "condition", "stunned 1, burning 1")
    club.say("Ваня", "/hp +3\n/roll 2d6ro1\n/roll 2d6rr1")
    finish(club)
    finish(club)
    verdict = club.verify()
    assert (verdict.accounts_of, verdict.warnings) == ({}, [])


def test_characters_who_change_places_are_checked_in_their_new_order(story):
    story.act(rulings.override, "", "monster", "Rat x2")
    finish(story)
    story.act(rulings.override, "Rat 1", "remove", "out")
    story.act(rulings.override, "", "monster", "Rat x1")
    assert re.findall(r"Rat \d", finish(story).parts[0].partition("[code]")[2])[:2] == ["Rat 2", "Rat 1"]
    for old, new in (('account = "masha"', 'account = ""'), ('account = ""', 'account = "masha"')):
        story.edit_config(old, new)
        story.run()
        story.say("Петя", "Here.")
        story.say("Маша", "Here.")
        finish(story)
    assert not finish(story).block.overrides
    verdict = story.verify()
    assert (verdict.turns, verdict.accounts_of) == (5, {})


def test_book_keeping_with_the_dice_in_view_is_a_ruling(story):
    story.act(rulings.override, "Ваня", "hp", "10/10")
    story.close()
    story.act(rulings.override, "Ваня", "hp", "-3")
    story.act(rulings.override, "", "monster", "Ogre: hp 59/59")
    story.act(rulings.override, "", "fight", "start")
    assert re.findall(r"• (.*) \[b\]Made after the roll", story.text) == [
        "Ваня: hp 10/10 → 7/10.",
        "Monsters were added.",
        "Initiative was called for.",
    ]
    assert (len(story.draft.block.rulings), "59/59" in story.text) == (3, False)


def test_dice_that_a_post_only_names_are_offered_and_rolled_as_no_ruling(story):
    story.say("Ваня", "I draw my sword.\nInit: 1d20+3")
    story.close()
    ((who, request),) = story.look(overview).unasked
    story.act(roll_for, who, f"{request.expression} # {request.comment}")
    assert not story.look(overview).unasked
    assert (story.draft.block.requests, story.draft.block.rulings) == ({"Ваня roll 1": "1d20+3"}, {})


def test_with_the_beacon_nothing_is_answered_early(new_club):  # noqa: F811
    club = new_club(game="freeform", beacon="drand").begin()
    club.say("Ваня", "/roll d20")
    club.run()
    (line,) = club.act(roll_for, "gm", "d6")
    assert (line.label, line.rolled, club.turn.pending) == ("GM roll 1", None, [])


def test_polls_quicken_while_people_are_posting(story):
    def wait():
        return (run_folder(story.folder, story.clock).next_run - story.now).total_seconds()

    story.wait(hours=2)
    assert wait() == 900
    story.say("Ваня", "Anyone here?")
    assert wait() < 60


def test_an_unattended_table_answers_the_first_roll_after_a_quiet_spell_in_two_minutes(new_club):  # noqa: F811
    club = new_club(game="freeform", login=True, auto_rolls=True, schedule={"deadline": "none"}).begin()
    gaps = []
    for days in (2, 6):
        club.wait(days=days)
        gaps.append((run_folder(club.folder, club.clock).next_run - club.now).total_seconds())
    assert gaps == [90, 900]


def test_an_unattended_table_answers_dice_but_posts_nothing_when_nobody_wrote(new_club):  # noqa: F811
    club = new_club(game="freeform", login=True, auto_post=True).begin()
    before = len(club.public_posts())
    for _ in range(2):
        club.close()
    assert (len(club.public_posts()), club.turn.number, club.turn.pending) == (before, 1, [])
    club.say("Ваня", "Sorry, all. /roll d20")
    club.run()
    club.close()
    assert (len(club.public_posts()), club.turn.number) == (before + 3, 2)
    assert club.verify().dice == 1


def test_a_game_with_no_deadline_waits_for_the_gm_and_reminds_whoever_is_up(new_club):  # noqa: F811
    club = new_club(game="freeform", schedule={"deadline": "none", "remind_before": "3h"}).begin()
    assert (club.turn.deadline, club.turn.paused, club.look(overview).step) == (None, False, "untimed")
    club.act(rulings.override, "", "fight", "start")
    club.act(timing.close_now)
    assert "deadline" not in club.text.lower()
    club.paste()
    club.wait(days=30)
    club.run()
    assert (club.turn.number, club.turn.phase, club.draft.kind) == (2, "open", "reminder")
    assert re.findall("Ваня|Маша|Леня|Петя", club.text) == [club.turn.state.up]
    club.act(timing.extend, "2d")
    assert club.turn.deadline and club.draft.kind == "notice"
    assert club.verify().turns == 1


@pytest.mark.parametrize("turns_away", [0, 1])
def test_a_table_verifies_when_a_player_leaves_and_comes_back(story, turns_away):
    story.say("Маша", "/hp 5")
    finish(story)
    story.act(replace_account, "Ваня", "")
    story.play(turns_away).act(replace_account, "Ваня", "ivan")
    verdict = story.play().verify()
    assert (verdict.turns, verdict.accounts_of) == (2 + turns_away, {})


def test_a_table_is_checked_in_full_when_its_players_are_listed_in_another_order(story):
    story.play().act(edit_config, lambda config: config.update(players=config["players"].unwrap()[::-1]))
    assert not story.play().verify().accounts_of
