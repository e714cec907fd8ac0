"""Naming the first thing in which a posted block differs from its replay."""

from pbp.messages import _
from pbp.referee.proof.block import Block, ProofError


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
            raise ProofError(posted.says(fault))
