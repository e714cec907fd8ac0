from tests.club import club, new_club  # noqa: F401
from tests.command import pbp


def test_a_game_is_scheduled_alone_or_with_its_folder(system, club):  # noqa: F811
    assert "not scheduled" in pbp("schedule", "status", cwd=club.folder).stdout
    assert "every five minutes" in pbp("schedule", "install", cwd=club.folder).stdout
    assert (system / "table").read_text().endswith(f" -m pbp run {club.folder}\n")
    pbp("schedule", "install", club.folder.parent)
    assert "with all the games in" in pbp("schedule", "remove", club.folder).stdout
    assert "not scheduled" in pbp("schedule", "remove", club.folder.parent).stdout
    assert (system / "table").read_text() == ""


def test_a_folder_with_no_game_is_not_scheduled(system, tmp_path):
    assert "There is no game" in pbp("schedule", "install", tmp_path, code=1).stderr
    assert not (system / "table").exists()
