"""The word in a message's subject that says which game it is for."""

import re

from pbp.language.text import folded
from pbp.messages import _
from pbp.settings import Invalid

_WORD = re.compile(r"\w+(?:-\w+)*")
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
    return folded(_DASHES.sub("-", tag)) in _WORD.findall(folded(_DASHES.sub("-", subject)))


def resembles_tag(subject: str, tag: str) -> bool:
    """The tag run into the next word, or with its hyphens typed otherwise. «с тобой» is not «бой»."""
    letters = re.findall(r"[^\W_]", folded(tag))
    return bool(letters and re.search(r"(?<![^\W\d_])" + r"[\W_]*".join(letters), folded(subject)))
