"""Facts that are fixed now and opened later: a role, a night action, a secret roll.

docs/dice.md gives the format.
"""

import hashlib
import hmac
from dataclasses import dataclass

from pbp.messages import _
from pbp.referee.proof.block import Block, ProofError


@dataclass(frozen=True)
class SealedFact:
    name: str
    """Public from the start, and never used twice in a game."""
    text: str
    salt: str

    @classmethod
    def under(cls, key: bytes, name: str, text: str) -> "SealedFact":
        """The salt comes from a secret key, so a redraft or a restored backup seals alike."""
        return cls(name, text, hmac.digest(key, f"salt {name}".encode(), "sha256").hex()[:32])

    @property
    def digest(self) -> str:
        """What a block's `seals` section shows. Its size tells nothing."""
        return hashlib.sha256(f"{self.salt}\n{self.name}\n{self.text}".encode()).hexdigest()[:32]

    @property
    def opening(self) -> str:
        """What a block's `opens` section shows."""
        return f"{self.salt} {self.text}"


class Ledger:
    """The facts that a thread has sealed, and the text of those that it has opened."""

    def __init__(self) -> None:
        self.digests: dict[str, str] = {}
        self.opened: dict[str, str] = {}

    @property
    def still_sealed(self) -> list[str]:
        return [name for name in self.digests if name not in self.opened]

    def take(self, block: Block) -> None:
        for name, digest in block.seals.items():
            if self.digests.setdefault(name, digest) != digest:
                raise ProofError(block.says(_("“{name}” was sealed before, and differently.", name=name)))
        for name, opening in block.opens.items():
            salt, _space, text = opening.partition(" ")
            if SealedFact(name, text, salt).digest != self.digests.get(name):
                altered = _(
                    "“{name}” is opened as “{text}”, which is not what was sealed.", name=name, text=text
                )
                raise ProofError(block.says(altered))
            self.opened[name] = text
