"""What a game tells the reader, besides its `vocabulary.toml`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Rules:
    package: str
    """The one that holds the game's `vocabulary.toml`."""
    arrange: Callable[[Sequence[str]], str | None]
    """Parts in the order of doing, as one canonical order. None if a turn has no room for them."""
    foes: Collection[str] = ()
    """The handles of the author's other side."""
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What a `{name}` of a template may stand for, if it is no word of the post. `{me}` is the author."""
    is_exact: Callable[[str], bool] = lambda text: False
    """Whether a text is an order in canonical form, which then stands whatever words its names are."""
