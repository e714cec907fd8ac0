"""What `verify` found in a game whose every proof block held."""

from dataclasses import dataclass, field
from itertools import groupby

from pbp.messages import Audience, Wordable, _, ngettext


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
    sealed_dice: int = 0
    """Those of sealed turns that have been opened, besides `dice`."""
    sealed_turns: list[int] = field(default_factory=list)
    """Those that are still sealed."""
    remarks: list[str] = field(default_factory=list)
    """Rulings and errata: things that a player may want to look at."""
    seeds: list[str] = field(default_factory=list)
    """Each seed that entered the keys, with who posted it and when."""
    unchecked: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    accounts_of: dict[int, str] = field(default_factory=dict)
    """What really happened in each turn whose wording was not checked."""
    wording_in_doubt: bool = False
    """One of those looks altered, or is not from before format 2: a forger too can claim another wording."""

    @property
    def headline(self) -> str:
        turns = ngettext("{count} turn", "{count} turns", self.turns)
        if self.beacon_turns:
            turns = _("{turns}, {count} of them with the beacon,", turns=turns, count=self.beacon_turns)
        dice = ngettext("{count} die", "{count} dice", self.dice + self.sealed_dice)
        sentences = [
            _("ONLY PARTLY CHECKED: {turns} and {dice} hold in the proofs.", turns=turns, dice=dice)
            if self.wording_in_doubt
            else _("OK: {turns} and {dice} verified.", turns=turns, dice=dice)
        ]
        if self.sealed_turns:
            sealed = _(
                "But what is sealed ({turns}) can be checked only when the last summary opens it. "
                "If the game is over, the GM has left that out, and its outcome is not proven.",
                turns=_listed(self.sealed_turns),
            )
            sentences.append(sealed)
        if self.accounts_of:
            unworded = _(
                "But the wording of {turns} was not checked, so go by the true account below.",
                turns=_listed(sorted(self.accounts_of)),
            )
            sentences.append(unworded)
            if self.wording_in_doubt:
                sentences.append(_("Those posts are in words that this pbp does not know, and may be false."))
        elif self.turns and not self.sealed_turns:
            sentences.append(_("The summaries say what really happened."))
        if self.unchecked:
            sentences.append(_("What had to be taken on trust is listed below."))
        if self.warnings:
            sentences.append(
                ngettext("See the {count} warning.", "See the {count} warnings.", len(self.warnings))
            )
        return " ".join(map(self.audience.say, sentences))

    def remark(self, message: Wordable) -> None:
        self.remarks.append(self.audience.say(message))

    def take_seed(self, message: Wordable) -> None:
        self.seeds.append(self.audience.say(message))

    def leave_unchecked(self, message: Wordable) -> None:
        self.unchecked.append(self.audience.say(message))

    def warn(self, message: Wordable) -> None:
        self.warnings.append(self.audience.say(message))


def _listed(numbers: list[int]) -> Wordable:
    if len(numbers) == 1:
        return _("turn {turn}", turn=numbers[0])
    runs = (
        [number for _at, number in run]
        for _gap, run in groupby(enumerate(numbers), lambda one: one[1] - one[0])
    )
    return _(
        "turns {turns}", turns=", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    )
