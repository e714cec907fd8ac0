"""What a GM chose in a turn, and may have chosen to suit the dice, though every line adds up."""

import re

from pbp.games.protocol import Facts
from pbp.messages import Joined, _
from pbp.referee.proof.block import Block, ProofError, changed
from pbp.referee.proof.early_answers import GM, roll_label
from pbp.referee.proof.text.names import people_in, things_in
from pbp.referee.proof.verdict import Verdict

_WHEN = {"after the roll": _("after the roll"), "after the deadline": _("after the deadline")}


def check_labels(block: Block, facts: Facts, verdict: Verdict) -> None:
    """Another label would give other dice."""
    asked: dict[str, int] = {}
    cast = "\n".join([GM, *block.orders, *facts, *map(" ".join, changed(facts, block.overrides).items())])
    for label in block.requests:
        who = label.rpartition(" roll ")[0]
        asked[who] = asked.get(who, 0) + 1
        if label != roll_label(who, asked[who]):
            raise ProofError(
                block.says(_("the line `{label}` is out of its sequence of requests.", label=label))
            )
        if who not in block.orders and not re.search(rf"(?<!\w){re.escape(who)}(?!\w)", cast):
            verdict.warn(block.says(_("`{label}` names nobody known in this game.", label=label)))


def list_choices(block: Block, verdict: Verdict) -> None:
    for key, text in block.rulings.items():
        number, _space, when = key.partition(" ")
        ruling = Joined((number, _WHEN.get(when, when)))
        verdict.remark(_("{place}, ruling {key}: {text}", place=block.place, key=ruling, text=text))
    if changed_facts := "; ".join(map(": ".join, block.overrides.items())):
        verdict.remark(_("{place}, set by the GM: {facts}", place=block.place, facts=changed_facts))
    list_names(block, verdict)


def list_names(block: Block, verdict: Verdict) -> None:
    """Two names swapped would have the text credit the wrong side."""
    called = {one.handle: one.name for one in people_in(block.names) if one.name != one.handle}
    for who, name in {**called, **things_in(block.names)}.items():
        verdict.remark(block.says(_("from here on the text calls {who} “{name}”.", who=who, name=name)))
