"""Windows lets nobody replace or delete a file that another program holds open."""

from pathlib import Path

import pytest


@pytest.fixture
def held(monkeypatch):
    """The names of the files that cannot be replaced or deleted."""
    names = set()

    def guarded(action):
        def act(*paths, **options):
            if any(path.name in names and path.exists() for path in paths):
                raise PermissionError(13, "The file is being used by another process")
            return action(*paths, **options)

        return act

    for name in ("replace", "unlink"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name)))
    return names


def files(club):
    return {path.name: path.read_text() for path in (club.folder / "drafts").iterdir()}


def test_a_draft_is_written_while_the_notes_are_held_open(club, held):
    before = files(club)["notes.txt"]
    held.add("notes.txt")
    club.close()
    assert files(club)["turn-002-summary.txt"] == f"{club.text}\n"
    assert files(club)["notes.txt"] != before


def test_a_held_draft_that_is_done_with_is_emptied_and_later_deleted(club, held):
    club.close()
    held.add("turn-002-summary.txt")
    club.paste()
    assert files(club)["turn-002-summary.txt"] == ""
    held.clear()
    club.run()
    assert list(files(club)) == ["notes.txt"]


def test_a_file_that_cannot_be_touched_is_told_of_and_mended_later(club, held, monkeypatch):
    def refuse(path, data):
        raise PermissionError(13, "The file is being used by another process")

    club.close()
    held.add("turn-002-summary.txt")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", refuse)
        club.paste()
        assert club.act(lambda table: table).news[-1].code == "file_held"
    held.clear()
    club.run()
    assert list(files(club)) == ["notes.txt"]
