"""What the GM may change, and how the thread learns of it."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings, timing
from pbp.referee.gm.config_editing import edit_config
from pbp.referee.outbox import posting, shown_draft
from pbp.referee.running.archive import backup, restore
from pbp.referee.status.story import story_html
from tests.club import GM


def test_a_ruling_after_the_roll_needs_a_reason_is_marked_and_moves_no_other_dice(club):
    holder = club.holder
    other = next(who for who in club.slots if who != holder)
    club.say(holder, "throw 5")
    club.close()
    dice = club.draft.block.dice
    with pytest.raises(PbpError, match="reason"):
        club.act(rulings.enter_order, other, "move 4, intercept")
    club.act(rulings.enter_order, other, "move 4, intercept", "sent by [b]mail[/b]")
    assert club.draft.block.dice[f"{holder} shot"] == dice[f"{holder} shot"]
    assert "Made after the roll" in club.text
    assert "[b]mail" not in club.text
    club.paste()
    assert any("after the roll" in remark for remark in club.verify().remarks)


def test_a_ruling_undone_with_the_dice_in_view_is_still_listed(club):
    club.close()
    club.act(rulings.enter_order, club.holder, "throw 5", "a peek")
    club.act(rulings.undo, None, "changed my mind")
    assert club.draft.block.orders == {}
    assert list(club.draft.block.rulings) == ["1 after the roll", "2 after the roll"]


def test_a_player_can_overrule_an_order_that_the_gm_entered_earlier(club):
    club.say("Ваня", "move 2")
    club.run()
    club.act(rulings.enter_order, "Ваня", "бегу на 3")
    club.run()
    assert club.orders == {"Ваня": "move 3"}
    club.say("Ваня", "move 4")
    club.run()
    assert club.orders == {"Ваня": "move 4"}


def test_the_gms_own_unclear_order_changes_nothing(club):
    with pytest.raises(PbpError, match="not a clear order"):
        club.act(rulings.enter_order, "Ваня", "бегу на 3 или на 4")
    with pytest.raises(PbpError, match="Ваня"):
        club.act(rulings.enter_order, "Вання", "move 3")
    assert club.turn.rulings == []


def test_an_override_is_published_verifies_and_can_be_undone(club):
    before = club.turn.state
    club.act(rulings.override, "Маша", "cell", "9", "misplaced")
    assert club.turn.state != before
    club.act(rulings.undo)
    assert club.turn.state == before
    with pytest.raises(PbpError):
        club.act(rulings.override, "Маша", "cell", "99")
    club.act(rulings.override, "Маша", "cell", "8", "misplaced")
    club.play()
    assert any("set by the GM" in remark for remark in club.verify().remarks)


def test_a_config_change_is_announced_and_waits_if_the_turn_is_rolled(club):
    club.close()
    block = club.draft.block
    club.edit_config("[forum]", "[options]\nrounds = 8\n\n[forum]")
    club.run()
    assert club.draft.block == block
    club.paste()
    club.close()
    assert club.draft.block.overrides
    assert "options or sheets were changed" in club.text
    club.paste()
    assert club.verify().turns == 3


def test_an_erratum_shows_both_readings_keeps_the_dice_and_verifies(club):
    holder = club.holder
    club.say(holder, "throw 5")
    club.close()
    posted = club.draft.block
    club.paste()
    club.say("Маша", "hold")
    club.act(rulings.correct, holder, "throw 6", "misread")
    assert club.draft.block.dice == posted.dice
    assert "already public" in club.text
    club.to_deadline(minutes=1)
    club.run()
    assert club.turn.phase == "open"
    club.paste()
    assert club.orders == {"Маша": "hold"}
    club.play()
    verdict = club.verify()
    assert verdict.turns == 3
    assert verdict.remarks == [
        f"Turn 2 was corrected after its dice were public: {holder}: throw 5 became throw 6."
    ]


def test_no_correction_once_the_next_turn_has_rolled(club):
    club.close()
    with pytest.raises(PbpError, match="already rolled"):
        club.act(rulings.correct, "Ваня", "start 2", "misread")


def test_the_draft_that_the_gm_pasted_is_the_one_that_counts(club):
    club.close()
    pasted = club.draft
    club.act(rulings.enter_order, "Ваня", "move 2", "late")
    club.act(posting.approve, club.draft.revision, anyway=True)
    club.paste(pasted)
    assert club.turn.opened.standing == pasted.outcome.standing
    assert club.notes == ["stale_draft"]
    assert club.play().verify().turns == 3


def test_prose_survives_a_redraft_and_a_stale_revision_is_refused(club):
    club.act(rulings.set_prose, "[i]The crowd roars.[/i]")
    club.close()
    stale = club.act(shown_draft).revision
    club.act(rulings.enter_order, "Ваня", "move 2", "late")
    assert "[i]The crowd roars.[/i]" in club.text
    with pytest.raises(PbpError, match="has changed"):
        club.act(posting.approve, anyway=True)
    with pytest.raises(PbpError, match="not in the thread"):
        club.act(posting.approve, stale)


def test_a_draft_file_holds_only_the_post_and_the_gms_edits_to_it_are_kept(club):
    club.close()
    path = club.folder / "drafts" / "turn-002-summary.txt"
    assert path.read_text("utf-8") == club.text + "\n"
    path.write_text("My own words.\n" + club.text, "utf-8")
    club.run()
    assert path.read_text("utf-8").startswith("My own words.")
    club.wait(days=1)
    club.run()
    (kept,) = path.parent.glob("*.edited-*.txt")
    assert kept.read_text("utf-8").startswith("My own words.")


def test_a_long_summary_splits_with_the_secret_last_and_one_part_closes_the_orders(new_club):
    club = new_club(forum={"max_length": 1000}).begin().play()
    club.act(rulings.set_prose, "\n\n".join(["A long tale of the street. " * 20] * 3))
    club.close()
    draft = club.draft
    assert len(draft.parts) > 2
    assert all(len(part) <= 1000 for part in draft.parts)
    assert [draft.block.secret in part for part in draft.parts].index(True) == len(draft.parts) - 1
    club.say(GM, draft.parts[0])
    club.say("Ваня", "move 2")
    club.run()
    with pytest.raises(PbpError, match="closed"):
        club.act(rulings.enter_order, "Маша", "move 2", "late")
    for part in draft.parts[1:]:
        club.say(GM, part)
    club.run()
    assert (club.turn.number, club.orders) == (3, {"Ваня": "move 2"})
    assert club.verify().turns == 2


def test_a_restored_backup_catches_up_with_the_thread(club, tmp_path):
    saved = club.act(backup)
    club.say(club.holder, "throw 5")
    club.play(2)
    club.say("Ваня", "move 2")
    standing = club.turn.opened.standing
    club.folder = tmp_path / "restored"
    assert restore(saved, club.folder, club.clock) is False
    assert "caught_up" in club.run()
    assert (club.turn.opened.standing, club.orders) == (standing, {"Ваня": "move 2"})
    assert club.play().verify().turns == 4


def test_a_handover_gives_the_game_a_new_account_and_a_new_chain(club, tmp_path):
    club.say("Ваня", "move 2")
    club.act(rulings.hand_over, "Heir [2]")
    club.paste()
    old_secret = club.look(lambda table: table.record.secret(3))
    with pytest.raises(PbpError, match="handed over"):
        club.act(timing.close_now)
    saved, club.folder = club.act(backup), tmp_path / "heir"
    assert restore(saved, club.folder, club.clock) is True
    assert club.look(lambda table: table.record.secret(3)) != old_secret
    club.close()
    assert club.draft.block.orders == {"Ваня": "move 2"}
    club.paste(author="Heir [2]")
    club.say("Маша", "seed: fresh words")
    club.close()
    club.paste(author="Heir [2]")
    verdict = club.verify()
    assert (verdict.accounts, len(verdict.commitments), verdict.turns) == ([GM, "Heir [2]"], 2, 3)
    assert verdict.warnings == []


@pytest.mark.parametrize("data", [b"", b"PK\x03\x04 nonsense"])
def test_a_bad_backup_leaves_nothing_behind(tmp_path, data):
    with pytest.raises(PbpError, match="not a whole pbp backup"):
        restore(data, tmp_path / "new")
    assert list(tmp_path.iterdir()) == []


def test_the_story_is_public_and_inert(club):
    club.say("Ваня", "<script>alert()</script>\nOrder: move 2")
    club.play()
    club.close()
    story = club.look(story_html)
    assert "&lt;script&gt;" in story
    assert "<script" not in story.partition('<section id="checker"')[0]
    assert "<script>alert" not in story
    assert club.draft.block.secret not in story


def test_a_ruling_after_the_roll_moves_no_other_enemys_order_or_dice(new_club):
    enemies = [{"name": "Otto", "type": "German", "at": 80}, {"type": "zombie", "count": 8, "at": 5}]
    club = new_club(game="war", options={"scenario": "own", "enemies": enemies}).begin()
    club.close()

    def zombies(lines):
        return {key: value for key, value in lines.items() if key.startswith("zombie")}

    before = club.draft.block
    club.act(rulings.override, "Otto", "behaviour", "hold", "out of ammo")
    after = club.draft.block
    assert len(set(zombies(before.orders).values())) > 1
    assert zombies(after.orders) == zombies(before.orders)
    shared = zombies(before.dice).keys() & after.dice.keys()
    assert shared and all(before.dice[label] == after.dice[label] for label in shared)
    club.act(rulings.override, "Ваня", "at", "-500", "was never there")
    others = {who: order for who, order in zombies(before.orders).items() if "Ваня" not in order}
    assert others.items() <= club.draft.block.orders.items()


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
    club.act(timing.extend)
    assert (club.orders, list(club.questions)) == ({}, ["Маша"])
