from dataclasses import fields
from pathlib import Path

import pytest

from pbp.errors import PbpError
from pbp.forum.pages.page import ReadingHints, read_page
from pbp.forum.profiles.reading_profile import Profile, Profiles


def own(folder, name, text):
    (folder / "profiles").mkdir()
    (folder / "profiles" / f"{name}.toml").write_text(text, "utf-8")
    return Profiles(folder)


def test_a_new_engine(tmp_path):
    profiles = own(tmp_path, "club", 'post = ".note"\nauthor = "@data-by"\nbody = ".says"\n[account]\nx = 1')
    html = b'<html><body><div class="note" id="n4" data-by="Ann"><p class="says">pass</p></div></body></html>'
    page = read_page(html, None, ReadingHints(profiles=profiles))
    assert (page.engine, [(p.id, p.author, p.text) for p in page.posts]) == ("club", [("4", "Ann", "pass")])


def test_adjusting_an_engine_keeps_its_other_keys(tmp_path):
    adjusted, stock = own(tmp_path, "phpbb", "max_length = 500").named("phpBB"), Profiles().named("phpbb")
    assert (adjusted.max_length, adjusted.body, stock.max_length) == (500, stock.body, 60000)


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("phpbb", 'auther = "b"', '"author"'),
        ("phpbb", 'body = "div["', "neither CSS nor XPath"),
        ("phpbb", "body = 5", "text in quotes"),
        ("phpbb", 'max_length = "long"', "whole number"),
        ("phpbb", 'thread_pattern = "("', "regular expression"),
        ("phpbb", 'date_order = "DYM"', "DMY"),
        ("phpb", "max_length = 500", '"phpbb"'),
    ],
)
def test_mistakes_are_named(tmp_path, name, text, advice):
    with pytest.raises(PbpError, match=advice):
        own(tmp_path, name, text)


@pytest.mark.parametrize(
    ("engine", "address", "first"),
    [
        ("phpbb", "viewtopic.php?f=1&start=20&t=5&sid=1f&p=9#p9", "viewtopic.php?f=1&t=5"),
        ("phpbb", "viewtopic.php?p=9#p9", "viewtopic.php?p=9"),
        ("mybb", "thread-5-page-3.html", "thread-5.html"),
        ("smf", "index.php/topic,5.msg9.html", "index.php/topic,5.0.html"),
        ("xenforo2", "index.php?threads/game.5/post-9", "index.php?threads/game.5/"),
        ("vbulletin4", "threads/5-game/page3?p=9&viewfull=1", "threads/5-game"),
        ("invision", "topic/5-game/?do=findComment&comment=9", "topic/5-game/"),
        ("discourse", "t/game/5/30", "t/game/5"),
        ("discourse", "t/5/30", "t/5"),
        ("discourse", "t/game/5", "t/game/5"),
        ("machina", "topic/game-5/?post=9#9", "topic/game-5/"),
        ("dmam", "Session.aspx?module=1&pagesize=9&room=2", "Session.aspx?module=1&room=2&pagesize=200"),
    ],
)
def test_first_page(engine, address, first):
    assert Profiles().named(engine).first_page(f"https://f.example/{address}") == f"https://f.example/{first}"


def test_the_manual_has_every_key_and_engine():
    manual = (Path(__file__).parents[3] / "docs" / "profiles.md").read_text("utf-8")
    names = [key.name for key in fields(Profile) if key.name != "name"] + Profiles().names()
    assert [name for name in names if f"`{name}`" not in manual] == []
