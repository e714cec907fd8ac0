"""How large a roll may be, and the error that refuses one."""

from pbp.errors import PbpError
from pbp.messages import Message, _

MAX_LENGTH = 500
MAX_TERMS = 50
MAX_DEPTH = 10
MAX_DICE = 500
"""In one roll with its repeats, and also in one post. Explosions and rerolls come on top."""
MAX_NUMBER = 1_000_000
"""Also the most sides."""
MAX_REPEATS = 20
MAX_EXTRA_THROWS = 100
"""After so many explosions, or rerolls, in a row, the last throw stands."""
MAX_REQUESTS = 20
"""In one post."""


class DiceError(PbpError):
    """A refusal. It never quotes the roll's words, which may have come through a hidden channel."""


def over_limit(what: Message, limit: int) -> DiceError:
    return DiceError(
        _("Too many {what}: the limit is {limit}. Ask for a smaller roll.", what=what, limit=limit)
    )
