"""The word in a message's subject that says which game it is for."""

import re
from collections.abc import Collection

from pbp.language.text import folded
from pbp.messages import _
from pbp.settings import Invalid

_WORD = re.compile(r"\w+(?:-\w+)*")
_MADE_UP = re.compile("pbp-[0-9a-f]{4}")
_DASHES = re.compile("[_\u2010-\u2015\u2212]")


def checked_tag(tag: str) -> str:
    """Only whole words can be told apart: `cup 2` would hold the tag `cup`."""
    if tag and not _WORD.fullmatch(tag):
        example = "-".join(_WORD.findall(tag)) or "cup-2"
        raise Invalid(
            _('should be one word of letters, digits and hyphens, like "{example}".', example=example)
        )
    return tag


def has_tag(subject: str, tag: str) -> bool:
    return _plain(tag) in _WORD.findall(_plain(subject))


def names_another(subject: str, tag: str, others: Collection[str]) -> bool:
    """The tag and a word beside it may be another game's: a known one, or a sequel such as `cup 2`."""
    text, own = _plain(subject), re.escape(_plain(tag))
    hyphenated = re.sub(r"\W+", "-", text)
    known = (re.escape(word) for word in map(_plain, others) if re.search(rf"\b{own}-|-{own}\b", word))
    # No game is given the tag that pbp made up for this one, with a number after it.
    sequel = not _MADE_UP.fullmatch(tag) and re.search(rf"(?<![\w-]){own}[ .#№/-]+(?:\d+\b|\w\W*$)", text)
    return bool(sequel) or any(re.search(rf"\b{word}\b", hyphenated) for word in known)


def _plain(text: str) -> str:
    return folded(_DASHES.sub("-", text))


def resembles_tag(subject: str, tag: str) -> bool:
    """The tag run into the next word, or with its hyphens typed otherwise. «с тобой» is not «бой»."""
    letters = re.findall(r"[^\W_]", folded(tag))
    return bool(letters and re.search(r"(?<![^\W\d_])" + r"[\W_]*".join(letters), folded(subject)))
