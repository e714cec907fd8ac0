"""Reading one post's words. It needs no record, so `pbp check` loads none."""

from typing import Any

from pbp.games.protocol import AnyGame
from pbp.language.orders.formatting import Formatting, read_formatted
from pbp.language.reading import Cast, Reading

NOTHING = Reading("none")


def read_words(
    game: AnyGame, state: Any, cast: Cast, who: str, words: str, formatting: Formatting
) -> Reading:
    def read(text: str) -> Reading:
        return game.read_order(state, cast, who, text) if text.strip() else NOTHING

    return read(words) if game.told_in_prose or game.markup else read_formatted(words, formatting, read)
