"""A game that is copied before its opening post, to seat another table."""

import shutil
from copy import copy

import pytest

from pbp.errors import PbpError
from pbp.referee.outbox import posting, shown_draft
from pbp.referee.running.archive import backup, restore
from tests.club import GM


def twin_of(club, how):
    twin = copy(club)
    twin.folder = club.folder.with_name("twin")
    if how == "copied":
        shutil.copytree(club.folder, twin.folder)
    else:
        restore(club.act(backup), twin.folder, club.clock)
    return twin


def secrets(club):
    return club.look(lambda table: {table.id, table.tag, *map(table.record.secret, range(1, 50))})


@pytest.mark.parametrize("how", ["copied", "restored"])
@pytest.mark.parametrize("change", [('"ivan"', '"olga"'), ("t=1", "t=2")], ids=["players", "thread"])
def test_a_copy_for_another_table_has_its_own_secrets_and_tag(new_club, how, change):
    club = new_club(seed="")
    club.say(GM, "The second table.", topic=2)
    twin = twin_of(club, how)
    twin.edit_config(*change)
    twin.run()
    assert not secrets(club) & secrets(twin)
    assert twin.draft.block.commitment != club.draft.block.commitment


def test_a_backup_from_before_a_change_of_players_finds_the_same_chain(new_club):
    club = new_club(seed="")
    twin = twin_of(club, "restored")
    for one in (club, twin):
        one.edit_config('"ivan"', '"olga"')
    club.begin().play()
    twin.now = club.now
    twin.run()
    assert (twin.turn.number, secrets(twin)) == (2, secrets(club))


def test_an_opening_pasted_before_the_change_keeps_its_chain(new_club):
    club = new_club(seed="")
    opening = club.draft
    club.edit_config('"ivan"', '"olga"')
    club.run()
    club.paste(opening)
    club.say("olga", "start 2")
    club.close()
    assert club.draft.block.orders == {"Ваня": "start 2"}
    club.paste()
    assert club.verify().commitments == [opening.block.commitment]


def test_a_copy_that_is_marked_before_any_run_does_not_open_on_the_first_tables_chain(new_club):
    club = new_club(seed="", forum={"thread": ""})
    club.act(shown_draft)
    twin = twin_of(club, "copied")
    twin.edit_config('"ivan"', '"olga"')
    with pytest.raises(PbpError, match="has changed"):
        twin.act(posting.approve)
    twin.act(shown_draft)
    twin.act(posting.approve)
    assert not secrets(club) & secrets(twin)
