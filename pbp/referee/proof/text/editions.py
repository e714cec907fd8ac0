"""The built-in templates as each release had them, so that rewording them leaves old posts checkable."""

import hashlib
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pbp.games.protocol import AnyGame
from pbp.games.registry import package_templates
from pbp.render.library import BUILT_IN

KEPT = Path(__file__).with_name("kept")


def edition(game: AnyGame) -> str:
    """Names the templates that this pbp has for the game."""
    return _name(BUILT_IN, *package_templates(game))


def folders_of(name: str, game: AnyGame) -> Sequence[Path] | None:
    """Where a writer finds that edition. None if this pbp does not have it."""
    own = package_templates(game)
    if name == edition(game):
        return own
    # A game's own templates are part of the name, so for such a game any file may be the one.
    for path in KEPT.glob("*.zip"):
        if (own or path.stem == name) and name == _name(folder := Path(_unpacked(path).name), *own):
            return [*own, folder]
    return None


def keep() -> str:
    """Adds today's edition, and returns its name. `make edition` does so for a release."""
    kept = _name(BUILT_IN)
    KEPT.mkdir(exist_ok=True)
    with zipfile.ZipFile(KEPT / f"{kept}.zip", "w") as archive:
        for name, source in _sources(BUILT_IN).items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)
    return kept


@cache
def _name(*folders: Path) -> str:
    digest = hashlib.sha256()
    for sources in map(_sources, folders):
        digest.update("\0".join(map("\0".join, sources.items())).encode())
    return digest.hexdigest()[:6]


@cache
def _sources(folder: Path) -> Mapping[str, str]:
    paths = (path for path in folder.rglob("*") if path.suffix in (".j2", ".toml"))
    found = {path.relative_to(folder).as_posix(): path.read_text("utf-8", "replace") for path in paths}
    return dict(sorted(found.items()))


@cache
def _unpacked(path: Path) -> TemporaryDirectory[str]:
    """The cache holds the folder until the program ends."""
    folder = TemporaryDirectory()
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder.name)
    return folder
