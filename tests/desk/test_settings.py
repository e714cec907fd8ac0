import shutil
import sqlite3
from contextlib import closing

import pytest

from pbp.desk.web.served_games import ServedGames
from pbp.errors import PbpError
from pbp.games.registry import game_names
from pbp.referee.setup.config import load_config
from tests.club import ACCOUNTS, GM
from tests.desk.visitor import Visitor


def players(names):
    return {f"players__{seat}__name": name for seat, name in enumerate(names)}


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", game_names())
def test_each_game_starts_from_the_forms_defaults_and_shows_every_page(tmp_path, game, language):
    desk = Visitor(tmp_path)
    page = desk.open(f"/new?lang={language}").submit("start", game=game)
    seats = int(page.form("details").fields["seats"])
    accounts = {f"players__{seat}__account": name for seat, name in enumerate(ACCOUNTS) if seat < seats}
    page = page.submit("details", title="Кубок / ../двора", forum__gm=GM, **accounts)
    assert (page.error, page.tree.get("lang")) == ("", language)
    config = load_config(tmp_path / "кубок-двора")
    assert (config.game, config.language, config.players[0].name) == (game, language, "Ваня")
    page.submit("story", page.texts("button[value=approve]")[0])
    for name in ("turn", "draft", "history", "settings", "settings?seat=0"):
        assert desk.open(page.path.replace("draft", name)).status == 200


def test_a_new_game_shows_the_threads_authors_and_keeps_a_failed_form(club, tmp_path):
    for name in ACCOUNTS:
        club.say(name, "I'm in!")
    desk = Visitor(tmp_path / "games", club.clock)
    page = desk.open("/new").submit("start", game="streetball", forum__thread="forum.example.org")
    assert "starts with https://" in page.error
    page = page.submit("start", forum__thread=club.forum.thread_url)
    assert "phpbb" in page.text
    assert page.form("details").fields["forum.gm"] == GM
    page = page.submit("details", "+ Add a player", **players(ACCOUNTS), players__1__sheet__accuracy="d10")
    page = page.submit("details", schedule__deadline="soon", password="s3cret", options__rebounds="false")
    assert "not a schedule" in page.error
    assert "s3cret" not in page.html
    assert not (tmp_path / "games").exists()
    accounts = {f"players__{seat}__account": name for seat, name in enumerate(ACCOUNTS.values())}
    page.submit("details", schedule__deadline="mon 20:00", forum__thread="", **accounts)
    config = load_config(tmp_path / "games" / "streetball")
    assert {seat.name: seat.account for seat in config.players} == ACCOUNTS
    assert (config.players[1].sheet["accuracy"], config.options["rebounds"]) == ("d10", False)


def test_saving_changes_only_what_was_changed(desk, club):
    path = club.folder / "config.toml"
    club.edit_config("[schedule]", "[Schedule] # my own note")
    before = load_config(club.folder)
    for form in ("game", "schedule", "forum", "orders", "unattended", "options", "vocabulary"):
        assert desk.open("settings").submit(form).error == ""
    assert load_config(club.folder) == before
    desk.open("settings").submit("schedule", schedule__grace="10m", schedule__close_early="true")
    desk.open("settings").submit("options", options__rounds="8")
    desk.open("settings").submit("vocabulary", vocabulary__shoot="yeet, chuck")
    desk.open("settings").submit("unattended", relays="https://a.example.org\r\nhttps://b.example.org")
    config = load_config(club.folder)
    assert (config.schedule.grace.seconds, config.schedule.close_early) == (600, True)
    assert (config.options, config.vocabulary) == ({"rounds": 8}, {"shoot": ("yeet", "chuck")})
    assert len(config.relays) == 2
    assert "my own note" in path.read_text("utf-8")


def test_bad_or_stale_settings_are_not_saved_and_stay_as_typed(desk, club):
    tab, before = desk.open("settings?toml"), load_config(club.folder)
    page = tab.submit("toml", toml="game = ")
    assert "not valid TOML" in page.error
    assert page.form("toml").fields["toml"].strip() == "game ="
    assert "needs the thread" in tab.submit("unattended", auto_post="true").error
    assert load_config(club.folder) == before
    desk.open("settings").submit("game", title="Newer")
    assert "settings have changed" in tab.submit("toml").error
    assert load_config(club.folder).title == "Newer"


def test_players_are_edited_added_replaced_and_removed(new_club):
    club = new_club(game="war", options={"scenario": "spain"}).begin()
    desk = Visitor(club.folder, club.clock)
    desk.open("settings?seat=1").submit(
        "player", players__1__aliases="Мария, Mary", players__1__sheet__hp="25"
    )
    desk.open("settings?seat=4").submit("player", players__4__name="Оля", players__4__account="olga")
    desk.open("settings").submit("replace", who="Петя", account="peter")
    assert "Оля" in club.slots
    seats = load_config(club.folder).players
    assert (seats[1].aliases, seats[1].sheet, seats[3].account) == (("Мария", "Mary"), {"hp": 25}, "peter")
    assert desk.open("settings?seat=4").submit("player", "Remove from the game").error == ""
    assert len(load_config(club.folder).players) == 4


def test_the_password_is_tried_and_never_shown(desk, club):
    password = club.forum.password(GM)
    page = desk.open("settings").submit("login", password=password)
    assert "Logged in" in page.text
    assert password not in page.html
    assert club.look(lambda table: table.has_account)


def test_a_game_is_handed_over_and_taken_up_on_another_desk(desk, club, tmp_path):
    assert "Ваня" in desk.client.get(f"{desk.game}/story.html").text
    page = desk.open("settings").submit("handover", heir="Heir")
    club.say("Referee", club.text)
    page.submit("handover", "Mark as posted")
    assert "Send the new GM a backup" in desk.open("/").text
    heir = Visitor(tmp_path / "heir", club.clock)
    assert (
        "not a whole pbp backup" in heir.open("/").submit("restore", files={"backup": ("a.zip", b"?")}).error
    )
    backup = desk.client.get(f"{desk.game}/backup.zip").data
    assert "now yours" in heir.open("/").submit("restore", files={"backup": ("../cup.zip", backup)}).text
    assert load_config(tmp_path / "heir" / "cup").forum.gm == "Heir"


def test_broken_games_do_not_break_the_games_page(club, tmp_path):
    for name in ("config", "record", "entry"):
        shutil.copytree(club.folder, tmp_path / name)
    (tmp_path / "config" / "config.toml").write_text("game = ")
    (tmp_path / "record" / "game.sqlite3").write_text("not a database")
    with closing(sqlite3.connect(tmp_path / "entry" / "game.sqlite3")) as record, record:
        record.execute("INSERT INTO journal (turn, kind, data) VALUES (2, 'Opened', '{}')")
    page = Visitor(tmp_path, club.clock).open("/")
    assert (page.text.count("cannot be opened"), page.text.count("no longer work")) == (2, 1)
    assert "Waiting for the deadline" in page.text


def test_where_games_are_found_and_made(club, tmp_path, monkeypatch):
    empty = tmp_path / "empty"
    empty.mkdir()
    monkeypatch.setenv("HOME", str(empty))
    assert ServedGames([club.folder, empty]).home == empty
    assert ServedGames([club.folder]).new_folder("Game") == tmp_path / "game-2"
    assert list(ServedGames([club.folder, tmp_path]).games().values()) == [club.folder]
    for here, home in ((club.folder, tmp_path), (tmp_path, tmp_path), (empty, empty / "pbp-games")):
        monkeypatch.chdir(here)
        assert ServedGames([]).home == home
    with pytest.raises(PbpError, match="is a file"):
        ServedGames([club.folder / "config.toml"])


def test_a_setting_typed_back_as_it_was_is_not_called_unsaved(desk):
    form = dict(desk.open("settings").form("schedule").form_values())
    for grace, warned in (("9m", True), (form["schedule.grace"], False)):
        desk.client.post(f"{desk.game}/unsaved/settings", data=form | {"schedule.grace": grace})
        assert ("not saved yet" in desk.open("settings").text) == warned
