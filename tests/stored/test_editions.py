"""Threads in the wording of each kept edition. Code that drew them otherwise would accuse their GMs."""

import zipfile

import pytest

from pbp.games.registry import load_game
from pbp.referee.proof import verify
from pbp.referee.proof.text.editions import KEPT, edition
from tests.referee.proof.demos import posts_in
from tests.stored.keep_edition import THREADS


@pytest.mark.parametrize("name", sorted(path.name for path in KEPT.glob("*.zip")))
def test_the_text_of_each_kept_edition_is_still_checked_in_full(name):
    with zipfile.ZipFile(THREADS / name) as archive:
        for thread in archive.namelist():
            (verdict,) = verify(posts_in(archive.read(thread).decode()))
            assert (thread, verdict.accounts_of) == (thread, {})


@pytest.mark.long
def test_todays_templates_are_kept_for_a_release():
    assert (KEPT / f"{edition(load_game('streetball'))}.zip").exists(), "Run `make edition` before a release."
