"""What a post's formatting adds to the reading of its live words, in any game."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pbp.language.orders.questions import quoted
from pbp.language.reading import Problem, Reading
from pbp.language.text import bare, highlighted, set_aside

_STORY_NOISE = ("overfull", "no_target", "no_weapon", "not_understood", "stray_number")
"""Questions that the story above a closing line in bold can raise by chance."""


class Formatting(NamedTuple):
    highlighted: str = ""
    struck: str = ""
    code: str = ""

    @classmethod
    def of(cls, source: str) -> "Formatting":
        return cls(highlighted(source), *set_aside(source))


def read_formatted(words: str, formatting: Formatting, read: Callable[[str], Reading]) -> Reading:
    """A line in bold marks the order. One that is only struck out, or only in code, is a question."""
    reading = read(words)
    if formatting.highlighted and not (reading.order and reading.sure):
        reading = _with_highlighted(reading, words, formatting.highlighted, read)
    if reading.status != "none":
        return reading
    if formatting.struck.strip() and (struck := read(formatting.struck)).status != "none":
        return _question("struck_order", formatting.struck, (), struck)
    if formatting.code.strip() and not bare(words) and (code := read(formatting.code)).status != "none":
        offered = (code.order,) if code.order else code.problems[0].readings
        return _question("code_order", formatting.code, offered, code)
    return reading


def _with_highlighted(
    whole: Reading, words: str, highlighted: str, read: Callable[[str], Reading]
) -> Reading:
    alone = read(highlighted)
    if not (alone.order and alone.sure):
        return whole
    if whole.order:
        return replace(whole, sure=whole.order == alone.order)
    title, _, order = highlighted.rpartition(":")
    drowned = whole.problems[0].code in _STORY_NOISE if whole.problems else bool(title)
    story, found, rest = words.rpartition(order.strip())
    # Reading it in its place shows whether the post is out of character.
    if drowned and found and not bare(rest) and (placed := read(f"{story}[order]{found}[/order]")).order:
        return Reading(
            "ok", alone.order, spans=((len(story), len(words)),), sure=alone.marked and placed.sure
        )
    return whole


def _question(code: str, text: str, offered: tuple[str, ...], reading: Reading) -> Reading:
    return Reading(
        "unclear", problems=(Problem(code, quoted(text, 0, len(text)), offered),), marked=reading.marked
    )
