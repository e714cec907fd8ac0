"""Changes of the config that must not cost a running battle anything."""

import pytest

from pbp.errors import PbpError, Unconfirmed
from pbp.referee.gm import config_editing, confirm_edited_config, rulings
from pbp.referee.setup.config import load_config


@pytest.fixture
def war(new_club):
    players = [{"name": "Ваня", "account": "ivan"}, {"name": "Бот"}]
    club = new_club(game="war", players=players, options={"scenario": "spain"}).begin()
    club.act(rulings.override, "Бот", "hp", "7")
    return club


def to_pirates(document):
    document["options"]["scenario"] = "pirates"


def test_another_scenario_needs_a_yes_and_can_be_undone(war):
    battle = war.turn.state
    with pytest.raises(Unconfirmed):
        war.act(config_editing.edit_config, to_pirates)
    assert (war.turn.state, load_config(war.folder).options) == (battle, {"scenario": "spain"})
    war.act(config_editing.edit_config, to_pirates, confirmed=True)
    assert war.turn.state.scene.key == "pirates"
    war.act(config_editing.replace_account, "Ваня", "john")
    war.act(rulings.undo)
    war.run()
    assert (war.turn.state, load_config(war.folder).options) == (battle, {"scenario": "spain"})
    assert war.turn.terms.players[0].account == "john"
    assert war.play().verify().turns == 1


def test_another_scenario_typed_into_the_file_waits_for_a_yes(war):
    battle = war.turn.state
    war.edit_config("spain", "pirates")
    assert "restart_waits" in war.run()
    assert war.turn.state == battle
    war.act(confirm_edited_config)
    assert (war.turn.state.scene.key, war.notes) == ("pirates", [])
    assert war.play().verify().turns == 1


def test_a_renamed_fighter_whom_the_bot_plays_is_the_same_fighter(war):
    battle = war.turn.state
    for old, new in (("Бот", "Хуан"), ("Хуан", "Педро")):
        war.edit_config(old, new)
        war.run()
        assert (war.turn.state, war.turn.terms.players[1].name) == (battle, new)


def test_an_account_in_the_wrong_letter_case_is_refused_at_its_field(war):
    war.say("Ваня", "hi")
    war.run()
    for name, account, field in (("Бот", "IVAN", "players.1.account"), ("Ваня", "Ivan", "players.0.account")):
        with pytest.raises(PbpError, match='as "ivan"') as refusal:
            war.act(config_editing.replace_account, name, account)
        assert refusal.value.field == field


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_scene_with_no_enemies_yet_is_played(new_club, language):
    club = new_club(game="war", language=language, options={"scenario": "own"}).begin()
    assert club.play().verify().turns == 1


def test_a_name_that_passes_to_another_player_takes_no_handle_with_it(club):
    club.edit_config('"Ваня"', '"Оля"')
    club.run()
    club.edit_config('"Оля"', '"Зоя"')
    club.edit_config('"Маша"', '"Оля"')
    club.run()
    assert [(seat.name, seat.who) for seat in club.turn.terms.players[:2]] == [
        ("Зоя", "Ваня"),
        ("Оля", "Маша"),
    ]
