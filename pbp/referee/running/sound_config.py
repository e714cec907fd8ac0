"""A copy of the last config that worked, as a way back for a GM who has spoilt the file by hand."""

from pathlib import Path

from pbp.errors import PbpError
from pbp.files import decode, parse_toml, read_bytes, write_whole
from pbp.games.registry import load_game
from pbp.messages import _
from pbp.referee.setup.config import Config
from pbp.referee.setup.layout import CONFIG, SOUND_CONFIG, SPOILT_CONFIG
from pbp.referee.store.record import storage_faults
from pbp.settings import checked


def _content(path: Path) -> bytes:
    return read_bytes(path) if path.is_file() else b""


def _game_of(content: bytes) -> str | None:
    """None if no game could be played by this config."""
    try:
        config = checked(Config, parse_toml(decode(content, CONFIG), CONFIG), CONFIG)
        load_game(config.game).start(config.setup())
    except PbpError:
        return None
    return config.game


def keep_sound_config(folder: Path, game: str) -> None:
    content = _content(folder / CONFIG)
    if content != _content(folder / SOUND_CONFIG) and _game_of(content) == game:
        write_whole(folder / SOUND_CONFIG, content)


def is_config_spoilt(folder: Path) -> bool:
    """And there is a sound one to put back."""
    content, sound = _content(folder / CONFIG), _content(folder / SOUND_CONFIG)
    return content != sound and _game_of(sound) not in (None, _game_of(content))


def put_back_config(folder: Path) -> None:
    with storage_faults(folder):
        if not is_config_spoilt(folder):
            raise PbpError(_("The settings work again, so nothing was changed."))
        write_whole(folder / SPOILT_CONFIG, _content(folder / CONFIG))
        write_whole(folder / CONFIG, _content(folder / SOUND_CONFIG))
