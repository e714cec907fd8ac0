"""A mistake in a form is shown at its field, and costs nothing that was typed."""

import pytest

from pbp.referee.setup.config import load_config
from tests.club import ACCOUNTS, GM
from tests.desk.visitor import Visitor
from tests.fake_forum import FakeForum


def wrong(page):
    """The names of the fields that are marked."""
    return [box.get("name") for box in page.tree.cssselect(".wrong [name]")]


@pytest.fixture
def forum():
    with FakeForum() as forum:
        forum.add(GM, "Who plays?")
        for account in ACCOUNTS.values():
            forum.add(account, "Me!")
        yield forum


@pytest.fixture
def details(forum, tmp_path):
    return Visitor(tmp_path).open("/new").submit("start", game="war", forum__thread=forum.thread_url)


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("password", "not it"),
        ("forum.gm", GM.lower()),
        ("players.1.account", "IVAN"),
        ("players.2.sheet.gun", "water pistol"),
        ("players.4.sheet.hp", "12"),
        ("schedule.deadline", "10.01 21:00"),
        ("schedule.timezone", "Narnia"),
        ("options.landmarks", "over there"),
        ("options.enemies.new0.type", "dragon"),
    ],
)
def test_a_new_game_comes_back_with_the_field_marked(details, tmp_path, field, typed):
    page = details.submit("details", title="Cup", **{field: typed})
    assert wrong(page) == ["players.4.name" if field.startswith("players.4") else field]
    assert page.form("details").fields["title"] == "Cup"
    assert list(tmp_path.iterdir()) == []


def test_a_wrong_address_makes_no_game_and_the_password_need_not_be_typed_again(details, forum, tmp_path):
    page = details.submit("details", forum__thread=forum.thread_url + "99", password=forum.password(GM))
    assert (wrong(page), list(tmp_path.iterdir())) == (["forum.thread"], [])
    assert forum.password(GM) not in page.html
    assert page.submit("details", forum__thread=forum.thread_url).error == ""
    assert load_config(tmp_path / "war").forum.login == GM


def test_a_blank_row_shifts_neither_the_blame_nor_the_sheets(details, tmp_path):
    page = details.submit("details", players__0__account="", players__2__sheet__melee="99")
    assert wrong(page) == ["players.2.sheet.melee"]
    page.submit("details", players__2__sheet__melee="9", schedule__timezone="Москва")
    config = load_config(tmp_path / "war")
    assert (config.players[0].sheet["role"], config.schedule.timezone) == ("medic", "Europe/Moscow")


def test_a_second_game_on_one_thread_is_asked_about(details, tmp_path):
    details.submit("details")
    asked = details.submit("details")
    assert ("already played in this thread" in asked.error, len(list(tmp_path.iterdir()))) == (True, 1)
    asked.submit("details", "Yes, do it")
    assert len(list(tmp_path.iterdir())) == 2


@pytest.fixture
def war(new_club):
    club = new_club(game="war", options={"scenario": "spain"}).begin()
    return club, Visitor(club.folder, club.clock)


def test_a_sheet_shows_the_role_and_means_what_its_hints_say(war):
    club, desk = war
    assert desk.open("settings?seat=0").form("player").fields["players.0.sheet.armour"] == "helmet"
    for typed in ("22", "+5"):
        desk.open("settings?seat=0").submit(
            "player", players__0__sheet__hp=typed, players__0__sheet__armour=""
        )
    vanya = club.turn.state.named["Ваня"]
    assert (vanya.hp, vanya.sheet.hp, vanya.sheet.armoured) == (27, 27, ())
    desk.open("turn?whose=Ваня").submit("override", field__hp="15", field__max_hp="30")
    assert (club.turn.state.named["Ваня"].hp, club.turn.state.named["Ваня"].sheet.hp) == (15, 30)
    assert wrong(desk.open("turn?whose=Ваня").submit("override", field__stun="a lot")) == ["field.stun"]
    assert wrong(desk.open("settings?seat=1").submit("player", players__1__name=" ")) == ["players.1.name"]


def test_a_running_game_takes_a_scene_of_ones_own_after_a_yes_and_gives_it_back(war):
    club, desk = war
    battle = club.turn.state
    asked = desk.open("settings").submit("scene", options__scenario="own", options__title="The mill")
    assert (club.turn.state, "afresh" in asked.error) == (battle, True)
    asked.submit("scene", "Yes, do it")
    assert (club.turn.state.scene.title, len(club.turn.state.fighters)) == ("The mill", 4)
    desk.open("turn").submit("undo")
    assert club.turn.state == battle


def test_rows_are_added_from_two_tabs_changed_and_removed(war):
    club, desk = war
    first, second = desk.open("settings"), desk.open("settings")
    first.submit("scene", options__enemies__new0__name="Otto", options__enemies__new0__at="70")
    second.submit("scene", options__enemies__new0__type="imp")
    desk.open("settings").submit(
        "scene", options__enemies__row0__remove="true", options__enemies__row1__count="2"
    )
    assert load_config(club.folder).options["enemies"] == [{"type": "imp", "count": 2}]
    page = desk.open("settings").submit("arsenal", options__weapons__new0__item_name="Наган")
    assert wrong(page) == ["options.weapons.new0.kind"]
    page.submit("arsenal", options__weapons__new0__kind="shoot")
    assert load_config(club.folder).options["weapons"] == {"Наган": {"kind": "shoot"}}


def test_two_tabs_undo_nothing_of_each_other(desk, club):
    first, second = desk.open("settings"), desk.open("settings")
    page = first.submit("schedule", schedule__grace="10m", schedule__deadline="в 20:00")
    assert "applies from the next turn" in page.texts(".notice.warning")[0]
    assert page.texts(".notice.good") == ["Saved."]
    assert second.submit("schedule", schedule__poll="20m").error == ""
    clash = second.submit("schedule", schedule__grace="7m")
    assert wrong(clash) == ["schedule.grace"]
    clash.submit("schedule")
    schedule = load_config(club.folder).schedule
    assert (schedule.grace.seconds, schedule.poll.seconds, schedule.deadline) == (420, 1200, "в 20:00")


def test_replacing_needs_a_character_and_a_yes_for_the_bot(desk, club):
    assert wrong(desk.open("settings").submit("replace")) == ["who"]
    asked = desk.open("settings").submit("replace", who="Ваня")
    assert load_config(club.folder).players[0].account == "ivan"
    asked.submit("replace", "Yes, do it")
    assert load_config(club.folder).players[0].account == ""


def test_a_notifications_address_is_checked_and_tested(desk, monkeypatch):
    assert wrong(desk.open("settings").submit("unattended", notify="me at home")) == ["notify"]
    sent = []
    monkeypatch.setattr("apprise.Apprise.notify", lambda _self, **message: sent.append(message) or True)
    page = desk.open("settings").submit("unattended", "Send a test notification", notify="json://localhost/")
    assert ("is sent" in page.text, len(sent)) == (True, 1)


def test_a_warning_goes_with_its_cause(desk, club):
    club.edit_config(club.forum.thread_url, club.forum.thread_url + "99")
    assert desk.open("turn").submit("step", "Check the forum").error
    assert "The last check failed" in desk.open("/").text
    club.edit_config(club.forum.thread_url + "99", club.forum.thread_url)
    club.run()
    assert "The last check failed" not in desk.open("/").text
    club.act(lambda table: table.note("wrong_zone", key=table.config.forum_zone))
    assert "times disagree" in desk.open("turn").text
    desk.open("settings").submit("forum", forum__timezone="UTC+3")
    assert "times disagree" not in desk.open("turn").text


def test_games_checks_the_forum_and_offers_to_close_once_everyone_is_in(desk, club):
    for name in ACCOUNTS:
        club.say(name, "move 5")
    page = desk.open("/").submit("card", "Check the forum")
    assert (page.path, "Everyone is in" in page.text) == ("/", True)
    assert page.submit("card", "Close the turn now").path.endswith("/draft")


def test_a_pass_is_judged_for_where_the_teammate_will_stand(desk, club):
    match = club.turn.state.match
    mate = match.teammate(club.holder)

    def chance():
        club.run()
        return desk.open("turn").texts(".order small")

    club.say(club.holder, f"pass {mate.who}")
    standing = chance()
    club.say(mate.who, f"move {1 if mate.cell < match.place(club.holder).cell else 10}")
    assert standing
    assert chance() != standing
