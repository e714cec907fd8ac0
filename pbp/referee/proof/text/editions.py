"""The built-in templates as each release had them, so that rewording them leaves old posts checkable.

`python -m pbp.referee.proof.text.editions` keeps today's for this release.
"""

import hashlib
import zipfile
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from pbp import __version__
from pbp.games.protocol import AnyGame
from pbp.games.registry import package_templates
from pbp.render.library import BUILT_IN

KEPT = Path(__file__).with_name("kept")
_Sources = Mapping[str, str]


def edition(game: AnyGame) -> str:
    """Names the templates that this pbp has for the game."""
    return _name(_sources(BUILT_IN), game)


def folders_of(name: str, game: AnyGame) -> Sequence[Path] | None:
    """Where a writer finds that edition. None if this pbp does not have it."""
    if name == edition(game):
        return package_templates(game)
    for path in sorted(KEPT.glob("*.zip")):
        folder = Path(_unpacked(path).name)
        if name == _name(_sources(folder), game):
            return [*package_templates(game), folder]
    return None


def keep() -> None:
    KEPT.mkdir(exist_ok=True)
    with zipfile.ZipFile(KEPT / f"{__version__}.zip", "w") as archive:
        for name, source in _sources(BUILT_IN).items():
            archive.writestr(zipfile.ZipInfo(name), source, zipfile.ZIP_DEFLATED)


def _name(built_in: _Sources, game: AnyGame) -> str:
    digest = hashlib.sha256()
    for sources in (built_in, *map(_sources, package_templates(game))):
        digest.update("\0".join(map("\0".join, sources.items())).encode())
    return digest.hexdigest()[:6]


@cache
def _sources(folder: Path) -> _Sources:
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


if __name__ == "__main__":
    keep()
