"""Naming the first thing in which a posted block differs from its replay."""

import re

from pbp.messages import Message, Wordable, _
from pbp.referee.proof.block import Block, ProofError


class FalseResult(ProofError):
    """It can be told in plain words once the turn's title is known."""

    def __init__(self, block: Block, detail: Message, section: str, shown: str, true: str) -> None:
        super().__init__(block.says(detail))
        self.block, self.section, self.shown, self.true = block, section, shown, true

    def told(self, title: str) -> ProofError:
        moment = when(self.block, title)
        if self.section != "dice":
            return ProofError(_("In {turn} a result was altered.", turn=moment), self)
        faces = zip(re.findall(r"=(\d+)", self.shown), re.findall(r"=(\d+)", self.true), strict=False)
        if altered := next((pair for pair in faces if pair[0] != pair[1]), None):
            return ProofError(altered_die(moment, *altered), self)
        return ProofError(_("In {turn} the dice were altered.", turn=moment), self)


def when(block: Block, title: str) -> Wordable | str:
    """The turn as players know it, which need not be by its number: "round 3"."""
    return title[:1].lower() + title[1:] if re.search(r"\d", title) else _("turn {turn}", turn=block.turn)


def altered_die(moment: Wordable | str, shown: str, true: str) -> Message:
    return _(
        "In {turn} a die was altered: the post shows {shown}, the true roll is {true}.",
        turn=moment,
        shown=shown,
        true=true,
    )


def compare(posted: Block, replayed: Block) -> None:
    for section in ("dice", "totals", "position"):
        theirs, ours = getattr(posted, section), getattr(replayed, section)
        for key in {**ours, **theirs}:
            shown, true = f"{key}: {theirs.get(key)}", f"{key}: {ours.get(key)}"
            if key not in theirs:
                fault = _("the line `{true}` is missing from `{section}`.", true=true, section=section)
            elif key not in ours:
                fault = _("the line `{shown}` is wrong. The replay has no such line.", shown=shown)
            elif shown != true:
                fault = _("the line `{shown}` is wrong. The replay gives `{true}`.", shown=shown, true=true)
            else:
                continue
            raise FalseResult(posted, fault, section, theirs.get(key, ""), ours.get(key, ""))
