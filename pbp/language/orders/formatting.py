"""What a post's formatting adds to the reading of its live words, in any game."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pbp.language.orders.questions import quoted
from pbp.language.reading import Problem, Reading
from pbp.language.text import bare, highlighted, set_aside

_STORY_NOISE = ("two_orders", "no_target", "no_weapon", "not_understood")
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
    live = read(words)
    if live.order and not live.sure and formatting.highlighted:
        alone = read(formatting.highlighted)
        return replace(live, sure=alone.sure and alone.order == live.order)
    if live.problems and live.problems[0].code in _STORY_NOISE and formatting.highlighted:
        alone = read(formatting.highlighted)
        if alone.sure and alone.order and words.rstrip("*.! ").endswith(formatting.highlighted.rstrip(".! ")):
            return replace(live, status="ok", order=alone.order, problems=(), sure=False)
    if live.status != "none":
        return live
    for code, text in (
        ("struck_order", formatting.struck),
        ("code_order", "" if bare(words) else formatting.code),
    ):
        if text.strip() and (aside := read(text)).status != "none":
            offered = (aside.order,) if aside.order else aside.problems[0].readings
            problem = Problem(code, quoted(text, 0, len(text)), offered if code == "code_order" else ())
            return Reading("unclear", problems=(problem,), marked=aside.marked)
    return live
