"""The dice and the tracker on the Turn page."""

import pytest

from tests.desk.visitor import Visitor


@pytest.fixture
def story(new_club):
    club = new_club(game="freeform", options={"counters": ["hp"]}).begin()
    return club, Visitor(club.folder, club.clock)


def test_a_counter_changes_in_a_click_and_a_second_click_on_a_stale_page_changes_nothing(story):
    club, desk = story
    page = desk.open("turn").submit("track Ваня hp", "=", value="12/12")
    page.submit("track Ваня hp", "−", value="5")
    assert "moved on" in page.submit("track Ваня hp", "−", value="5").error
    assert str(club.turn.state.character("Ваня").counters["hp"]) == "7/12"


def test_a_monster_enters_and_a_condition_is_set_and_lifted(story):
    club, desk = story
    page = desk.open("turn").submit("track  monster", value="Rat x2: hp 3/3")
    page = page.submit("track Rat 2 condition", value="prone 2")
    assert "prone 2" in page.text
    page.submit("track Rat 2 condition", "-prone").submit("track  fight", "Roll initiative")
    rat = club.turn.state.character("Rat 2")
    assert (rat.conditions, rat.rolling) == ({}, "1d20")


def test_the_gm_rolls_once_for_each_click_and_is_offered_named_dice(story):
    club, desk = story
    club.say("Маша", "Init: 1d20+3")
    club.run()
    page = desk.open("turn")
    assert "Маша #1, 1d20+3 (Init)" in page.submit("offer 1").text
    assert "nothing more was rolled" in page.submit("offer 1").text
    page = desk.open("turn").submit("roll", "Roll in secret", dice="d6")
    assert "GM (secret #1), 1d6: [" in page.text
    assert "sides" in page.submit("roll", "Roll", dice="4d0").error


def test_a_table_is_set_up_in_the_settings_and_keeps_its_sheets(new_club):
    players = [{"name": "Nora", "account": "nora", "sheet": {"hp": "9/9", "bow": "d20+1"}}]
    club = new_club(game="freeform", players=players, options={"counters": ["hp", "spell slots"]}).begin()
    page = Visitor(club.folder, club.clock).open("settings")
    (form,) = [form for form in page.tree.forms if "options.hidden" in form.inputs]
    assert form.fields["options.counters"] == "hp, spell slots"
    page = page.submit(form.fields["form"], options__hidden="stress")
    (form,) = [form for form in page.tree.forms if "schedule.deadline" in form.inputs]
    page = page.submit(form.fields["form"], schedule__deadline="нет")
    state = club.turn.state
    assert (page.error, state.counter_names) == ("", ("hp", "spell slots", "stress"))
    assert state.character("Nora").names == {"bow": "d20+1"}
    assert not club.look(lambda table: table.config.schedule.is_timed)


def test_one_secret_roll_is_opened_and_the_other_stays_sealed(story):
    club, desk = story
    desk.open("turn").submit("roll", "Roll in secret", dice="d6 # trap")
    page = desk.open("turn").submit("roll", "Roll in secret", dice="2x d8 # ghost")
    page = page.submit("reveal")
    assert ["ghost" in text for text in page.texts("[name=which] option")] == [True]
    club.close()
    assert ("trap" in club.text, "ghost" in club.text) == (True, False)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/roll 2d6+1", "GM #1, 2d6+1"),
        ("[roll]d8[/roll]", "GM #1, 1d8"),
        ("/gmroll d6", "GM (secret #1), 1d6"),
    ],
)
def test_the_dice_box_takes_a_request_as_it_would_be_posted(story, typed, shown):
    assert shown in story[1].open("turn").submit("roll", "Roll", dice=typed).text
