"""`make test-windows`."""

import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.desk import test_browser
from tests.desk.chromium import browser, page  # noqa: F401
from tests.machina.server import machina  # noqa: F401
from tests.windows.wine import ZIP, windows  # noqa: F401

pytestmark = pytest.mark.windows
HOLD = "import sys; file = open(sys.argv[1]); print('held', flush=True); sys.stdin.read()"


def test_the_zip_names_no_folder_of_its_builder():
    with zipfile.ZipFile(ZIP) as archive:
        ours = [
            name for name in archive.namelist() if "pbp" in name.removeprefix("pbp/") or "dist-info" in name
        ]
        assert not [name for name in ours if str(ZIP.parents[1]).encode() in archive.read(name)]


@pytest.mark.parametrize("game", ["streetball", "war", "freeform"])
def test_a_demo_plays_and_verifies(windows, game):  # noqa: F811
    folder = rf"C:\Мои игры\демо {game}"
    assert "Следующий срок" in windows.pbp("demo", game, "--lang", "ru", "--dir", folder)
    assert "OK" in windows.pbp("verify", rf"{folder}\thread.txt")


def test_a_draft_is_written_while_the_notes_are_held_open(windows):  # noqa: F811
    folder, drafts = r"C:\Мои игры\двор", windows.drive / "Мои игры" / "двор" / "drafts"
    windows.pbp("init", folder, "--lang", "ru", "--gm", "Мастер", "--via", "public")
    windows.pbp("approve", "-C", folder)
    notes = (drafts / "notes.txt").read_text("utf-8")
    with windows.started("python/python.exe", "-c", HOLD, rf"{folder}\drafts\notes.txt") as holder:
        assert holder.stdout.readline().strip() == "held"
        windows.pbp("draft", "--now", "-C", folder)
    assert "Вбрасывание" in (drafts / "turn-001-summary.txt").read_text("utf-8")
    assert (drafts / "notes.txt").read_text("utf-8") != notes


def test_a_double_click_opens_the_desk_which_runs_a_game_on_a_forum(windows, page, machina, monkeypatch):  # noqa: F811
    monkeypatch.setattr(test_browser, "running_desk", windows.desk)
    test_browser.test_a_game_goes_from_the_new_game_page_to_a_posted_turn(page, machina, Path())
    assert list(windows.drive.glob("users/*/pbp-games/*/game.sqlite3"))


def test_the_windowless_python_of_a_scheduled_task_runs_a_game(windows):  # noqa: F811
    folder = r"C:\Мои игры\по расписанию"
    windows.pbp("init", folder, "--gm", "GM", "--via", "public")
    (notes := windows.drive / "Мои игры" / "по расписанию" / "drafts" / "notes.txt").unlink()
    windows.run("wine", windows.program / "python" / "pythonw.exe", "-m", "pbp", "run", folder)
    assert notes.exists()


def test_the_desk_gets_an_answer_from_the_task_scheduler(windows, page):  # noqa: F811
    with windows.desk() as address:
        page.goto(address)
        page.get_by_role("link", name="Keep the games going").click()
        expect(page.get_by_text("Switched off")).to_be_visible()
