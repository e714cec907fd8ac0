"""The GM's account: where its secret goes, a slip in giving it, and a full inbox."""

import os
import re

import pytest
from click.testing import CliRunner

from pbp.cli.app import app
from pbp.errors import PbpError
from pbp.referee import gm
from pbp.referee.running.watch import run_folder
from tests.club import GM, Club
from tests.desk.visitor import Visitor
from tests.fake_forum import Answer, FakeForum
from tests.forum.fake_discourse import MockDiscourse
from tests.forum.sites import SITES
from tests.forum.visits import requests_to


def pbp(*words, typed=""):
    return CliRunner().invoke(app, list(map(str, words)), input=typed)


def at_desk(club, form, button, **typed):
    page = Visitor(club.folder, club.clock).open("settings")
    (chosen,) = [one for one in page.tree.forms if one.fields.get("usual") == form]
    page.form = lambda name: chosen
    return page.submit(form, button, **typed)


def set_up(club):
    paths = (club.folder / "config.toml", club.folder / "secrets.toml")
    return [path.exists() and path.read_text("utf-8") for path in paths]


@pytest.mark.parametrize("given", ["by an earlier release", "by logging in", "in the environment"])
def test_a_secret_goes_only_to_its_own_site(new_club, monkeypatch, given):
    club = new_club(login=True).begin()
    home, password = club.forum.thread_url, club.forum.password(GM)
    if given == "by logging in":
        club.act(gm.log_in, password)
    elif given == "in the environment":
        (club.folder / "secrets.toml").unlink()
        monkeypatch.setenv("PBP_PASSWORD", password)
    else:
        club.act(lambda table: table.record.remember("secrets are for", None))
    with FakeForum() as other:
        other.add(GM, "Another site")
        club.edit_config(home, other.thread_url)
        for _ in range(2):
            with pytest.raises(PbpError, match=r"for another site.*pbp login"):
                club.run()
        assert other.log == []
    club.edit_config(other.thread_url, home)
    club.forum.end_sessions()
    club.run()
    assert requests_to(club.forum, "POST /ucp.php")[-1].form["password"] == password


def test_the_desk_asks_for_the_password_again_on_another_site(new_club):
    club = new_club(login=True)
    club.run()
    with FakeForum() as other:
        other.add(GM, "Another site")
        other.password, other.clock = (lambda name: "another"), club.clock
        club.edit_config(club.forum.thread_url, other.thread_url)
        run_folder(club.folder, club.clock)
        assert "no password for this forum" in Visitor(club.folder, club.clock).open("turn").text
        assert "Logged in." in at_desk(club, "login", "Save and log in", password="another").text
        assert {request.form["password"] for request in requests_to(other, "POST")} == {"another"}


def test_a_mistyped_password_keeps_the_one_that_works(new_club):
    club = new_club(login=True).begin()
    before = set_up(club)
    assert "refused the password" in str(pbp("login", club.folder, typed="slip\n").exception)
    assert "refused the password" in at_desk(club, "login", "Save and log in", password="slip").error
    club.forum.end_sessions()
    club.run()
    assert set_up(club) == before


def test_an_engine_with_no_login_keeps_reading_as_a_guest(new_club):
    club = new_club()
    club.forum.respond = lambda request: Answer(
        SITES["FluxBB"].html("Hello").replace("pagelink", "other").replace(' href="/view', ' title="/view')
    )
    before = set_up(club)
    assert "cannot log in to fluxbb" in str(pbp("login", club.folder, typed="secret\n").exception)
    assert "cannot log in to fluxbb" in at_desk(club, "login", "Save and log in", password="secret").error
    club.run()
    assert (set_up(club), requests_to(club.forum, "POST")) == (before, [])


def test_cookies_are_found_when_the_folder_is_named_from_outside(new_club, monkeypatch):
    club = new_club(forum={"cookies": "cookies.txt"})
    club.forum._sessions["a" * 32] = GM
    cookies = club.folder / "cookies.txt"
    cookies.write_text(f"127.0.0.1\tFALSE\t/\tFALSE\t0\tphpbb3_sid\t{'a' * 32}\n")
    cookies.chmod(0o600)
    monkeypatch.chdir(club.folder.parent)
    assert pbp("run", club.folder.name).exit_code == 0
    assert "a" * 32 in club.forum.log[-1].headers["Cookie"]


@pytest.fixture
def discourse(tmp_path):
    with MockDiscourse() as site:
        site.add("masha", "Who will run this?")
        yield Club(tmp_path / "game", None, forum={"gm": "gm", "thread": site.thread_url}), site


def test_a_member_approves_pbp_on_discourse_from_the_terminal(discourse):
    club, site = discourse
    link = re.search(r"http\S+", pbp("login", club.folder, "--user-key").output)[0]
    assert "not the code" in str(pbp("login", club.folder, "--user-key", typed="AAAA\n").exception)
    done = pbp("login", club.folder, "--user-key", typed=site.approve(link))
    assert ("Logged in." in done.output, "fourth reply in a row" in done.output) == (True, True)
    assert site.log[-1].headers["User-Api-Key"] == "OWN"
    assert not any("PRIVATE KEY" in path.read_text("utf-8") for path in (club.folder / ".cache").iterdir())


def test_a_member_approves_pbp_on_discourse_from_the_desk(discourse):
    club, site = discourse
    (link,) = (
        Visitor(club.folder, club.clock)
        .open("settings")
        .tree.xpath("//a[contains(@href, 'user-api-key')]/@href")
    )
    assert "Logged in." in at_desk(club, "login-code", "Log in with the code", code=site.approve(link)).text
    assert "OWN" in set_up(club)[1]
    assert os.name != "posix" or not (club.folder / "secrets.toml").stat().st_mode & 0o077


@pytest.mark.parametrize("front_end", ["terminal", "desk"])
def test_clearing_a_full_inbox_deletes_only_recorded_game_messages_and_lets_the_rest_in(new_club, front_end):
    club = new_club(login=True, orders={"via": "messages"}).begin().play()
    club.forum.inbox_limit = 3
    club.whisper("Ваня", "move 3")
    kept = [
        club.whisper("Ваня", "How are you?", "Hello"),
        club.whisper("eve", "move 1"),
        club.whisper("Маша", "move 4"),
    ]
    with pytest.raises(PbpError, match=r"is full.*clear-inbox"):
        club.run()
    assert len(club.look(lambda table: table.record.post_ids("inbox"))) == 1
    if front_end == "desk":
        said = at_desk(club, "clear-inbox", "Clear the inbox").text
    else:
        said = pbp("clear-inbox", club.folder).output
    assert "deleted from the forum: 1." in said
    assert ([message.id for message in club.forum.messages], set(club.orders)) == (kept, {"Ваня", "Маша"})


@pytest.mark.parametrize("begun", [False, True])
def test_a_login_turns_read_backs_on_only_in_a_game_that_has_not_begun(new_club, begun):
    club = new_club().begin() if begun else new_club()
    club.edit_config("read_back = false", "")
    club.act(gm.log_in, club.forum.password(GM))
    assert club.look(lambda table: table.reads_back) != begun
