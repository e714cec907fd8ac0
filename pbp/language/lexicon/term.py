"""A word, phrase, name, number or mark of a post, with what it means."""

from typing import Literal, NamedTuple

Role = Literal["", "link", "deed", "everyday", "manner", "thing"]
"""Which table of a vocabulary it is from. Names and numbers are things."""
PEOPLE = frozenset({"me", "friend", "foe", "nobody"})
"""The concepts of names: the author's, their side's, the other side's, and one that is not in the cast."""
_UNKNOWN = frozenset({"word", "stranger", "gesture", "say", "await", "figure", "offtopic", "undo"})


class Term(NamedTuple):
    concept: str
    """`word` if no vocabulary holds it."""
    start: int
    end: int
    role: Role = ""
    form: str = ""
    """One of `morphology.FORMS`, a name's case, or `ordinal` for such a number."""
    values: tuple[str, ...] = ()
    """What an order calls it: a number, a place, or each handle that a name fits."""
    link: str = ""
    """The concept of the preposition that governs it."""
    mended: bool = False
    """It was misspelt or left incomplete."""

    @property
    def is_head(self) -> bool:
        """It names something that is done."""
        return self.role in ("deed", "everyday", "manner")

    @property
    def is_unknown(self) -> bool:
        """It is no word of the game, nor of the grammar round an order."""
        return self.concept in _UNKNOWN

    @property
    def is_strange(self) -> bool:
        """It is unknown, and no mere adjective or adverb, which change no order."""
        return self.concept in _UNKNOWN and self.form not in ("adjective", "participle", "adverb")
