"""A player's dice requests over a turn's posts. One that is posted again keeps its place, and so its dice."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from rapidfuzz.distance import OSA
from rapidfuzz.fuzz import ratio

from pbp.dice.expression import pools
from pbp.dice.notation import parse
from pbp.dice.requests import Request
from pbp.referee.orders.readings import Content

_ALIKE = 80
"""Per cent."""
_COMPARED = 5000
"""Characters of a post, since comparing costs the square of the length."""
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_NUMBER = re.compile(r"(?<![\w+*/<>=-])(?<![+*/<>=-] )\d+\b")
"""One that is no part of a roll, as in "orc 2"."""
_FILLER = re.compile(
    r"roll|dice|sorry|oops|typo|edit|fix(?:ed)?|upd|ой|пардон|простите|извините|опечатка|исправляю|ролл|бросок"
)
_ONCE_MORE = re.compile(r"again|another|second|снова|опять|ещ[её]|втор\w+")


@dataclass(frozen=True)
class _Asked:
    request: Request
    comment: str
    """A hidden request has lost its own."""
    post: str


def merge_reposts(contents: Iterable[Content]) -> tuple[tuple[Request, ...], tuple[Request, ...]]:
    """The requests that stand, in the order first asked, and those that a later post took the place of."""
    standing: list[_Asked] = []
    replaced: list[Request] = []
    for content in contents:
        earlier = dict(enumerate(standing))
        fresh = dict(enumerate(_asked(content)))
        for repeats in (_is_asked_again, _is_mended):
            for place, later in list(fresh.items()):
                at = next((at for at, one in earlier.items() if repeats(one, later)), None)
                if at is not None:
                    before = earlier.pop(at)
                    shown = fresh.pop(place).request.comment or before.request.comment
                    request = replace(later.request, comment=shown)
                    standing[at] = _Asked(request, later.comment or before.comment, later.post)
                    replaced.append(before.request)
        standing += fresh.values()
    return tuple(one.request for one in standing), tuple(replaced)


def _asked(content: Content) -> list[_Asked]:
    post = f"{content.text}\n{content.aside}"
    return [
        _Asked(request, comment or request.comment, post)
        for request, comment in zip_longest(content.requests, content.comments)
    ]


def _is_asked_again(earlier: _Asked, later: _Asked) -> bool:
    """The same roll: with the same comment, in nearly the same post, or with no words at all."""
    one, other = earlier.request, later.request
    if not one.expression or one.expression != other.expression:
        return False
    if earlier.comment and later.comment:
        return _same_but_for_typos(earlier.comment, later.comment)
    return _alike(earlier.post, later.post) or not any(_gist(later.post))


def _is_mended(earlier: _Asked, later: _Asked) -> bool:
    """Nearly the same post, and the same dice with another bonus or target."""
    one, other = earlier.request, later.request
    if not (one.expression and other.expression) or _dice(one.expression) != _dice(other.expression):
        return False
    if earlier.comment and later.comment and not _same_but_for_typos(earlier.comment, later.comment):
        return False
    return bool(_gist(later.post)[0]) and _alike(earlier.post, later.post)


def _dice(expression: str) -> list[tuple[int, int]]:
    return [(pool.kept, pool.sides) for pool in pools(parse(expression).term)]


def _same_but_for_typos(one: str, other: str) -> bool:
    words, others = (re.findall(r"\w+", text.casefold()) for text in (one, other))
    return len(words) == len(others) and all(
        a == b or (min(len(a), len(b)) > 3 and (a + b).isalpha() and OSA.distance(a, b) == 1)
        for a, b in zip(words, others, strict=True)
    )


def _alike(one: str, other: str) -> bool:
    (words, marks), (other_words, other_marks) = _gist(one), _gist(other)
    return marks == other_marks and ratio(words, other_words) >= _ALIKE


@lru_cache(maxsize=64)
def _gist(text: str) -> tuple[str, list[str]]:
    """Its words, and the marks by which two like rolls are told apart."""
    words = [word for word in _WORD.findall(text.casefold()) if not _FILLER.fullmatch(word)]
    return " ".join(words)[-_COMPARED:], [*_NUMBER.findall(text), *filter(_ONCE_MORE.fullmatch, words)]
