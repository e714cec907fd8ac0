"""What `verify` found in a game whose every proof block held."""

from dataclasses import dataclass, field

from pbp.messages import Audience, Wordable


@dataclass
class Verdict:
    """Its lines are worded for `audience`."""

    audience: Audience
    game: str
    rules: str
    accounts: list[str]
    commitments: list[str]
    turns: int = 0
    dice: int = 0
    beacon_turns: int = 0
    remarks: list[str] = field(default_factory=list)
    """Rulings and errata: things that a player may want to look at."""
    seeds: list[str] = field(default_factory=list)
    """Each seed that entered the keys, with who posted it and when."""
    unchecked: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def remark(self, message: Wordable) -> None:
        self.remarks.append(self.audience.say(message))

    def take_seed(self, message: Wordable) -> None:
        self.seeds.append(self.audience.say(message))

    def leave_unchecked(self, message: Wordable) -> None:
        self.unchecked.append(self.audience.say(message))

    def warn(self, message: Wordable) -> None:
        self.warnings.append(self.audience.say(message))
