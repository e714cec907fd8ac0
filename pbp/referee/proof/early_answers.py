"""Rolls that were answered while their turn was open. The turn's own block must bear each of them out."""

from pbp.messages import _
from pbp.referee.proof.block import Block, ProofError, check_seal
from pbp.referee.proof.differences import FalseResult
from pbp.referee.proof.verdict import Verdict

ANSWER = "rolls"
"""The kind of their block, which holds requests, dice and totals, and no secret."""
GM = "GM"
"""Stands for the GM in a label."""


def roll_label(who: str, number: int) -> str:
    return f"{who} roll {number}"


def split_label(label: str) -> tuple[str, int]:
    who, _word, number = label.rpartition(" roll ")
    return who, int(number)


class EarlyAnswers:
    def __init__(self) -> None:
        self._answers: list[Block] = []
        self._turns: dict[int, Block] = {}

    def add(self, block: Block) -> None:
        """An answer, or a turn's block that has been replayed."""
        if block.kind == ANSWER:
            self._answers.append(block)
        else:
            self._turns[block.turn] = block

    def check(self, verdict: Verdict) -> None:
        for answer in self._answers:
            if proven := self._turns.get(answer.turn):
                _compare(answer, proven)
            check_seal(answer, "")
        for turn in sorted({answer.turn for answer in self._answers} - self._turns.keys()):
            verdict.leave_unchecked(
                _("Turn {turn}: the rolls answered so far can be checked once its summary is out.", turn=turn)
            )


def _compare(answer: Block, proven: Block) -> None:
    for label in {**answer.requests, **answer.dice, **answer.totals}:
        if label not in proven.requests:
            raise ProofError(
                proven.says(
                    _("`{label}` was answered during the turn, but the summary leaves it out.", label=label)
                )
            )
        shown, true = (
            ", ".join(section.get(label, "") for section in (block.requests, block.dice, block.totals))
            for block in (answer, proven)
        )
        if shown != true:
            altered = _(
                "the early answer to `{label}` was altered: it shows {shown}, the true roll is {true}.",
                label=label,
                shown=shown,
                true=true,
            )
            faces = answer.dice.get(label, ""), proven.dice.get(label, "")
            raise FalseResult(proven, altered, "totals" if faces[0] == faces[1] else "dice", *faces).told("")
