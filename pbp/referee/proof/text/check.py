"""Checking the readable text of the posts that carry a block, once the blocks themselves hold."""

import re
from collections import defaultdict
from collections.abc import Sequence

from pbp.messages import Message, Wordable, _
from pbp.referee.proof.block import Block, ProofError, marked_parts, without_proof
from pbp.referee.proof.differences import altered_die, when
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.proof.text.claim import OWN, Claim
from pbp.referee.proof.text.editions import folders_of
from pbp.referee.proof.text.lines import FACE
from pbp.referee.proof.text.matching import Difference, first_difference, look_alikes, shown_lines
from pbp.referee.proof.verdict import Verdict


class Copies:
    """Every copy of each part of the GM's posts: one may be deleted and posted again, or posted twice."""

    def __init__(self) -> None:
        self._parts: dict[tuple[str, str], dict[int, dict[str, None]]] = defaultdict(dict)
        self._counts: dict[tuple[str, str], int] = {}

    def add(self, text: str) -> None:
        for marker, part in marked_parts(text):
            self._parts[marker.game, marker.revision].setdefault(marker.part, {})[part] = None
            self._counts[marker.game, marker.revision] = marker.parts

    def of(self, block: Block, revision: str) -> list[list[str]]:
        """The post whole, as its parts, once for each copy."""
        if block.version > 1 and not block.text:
            raise ProofError(block.says(_("the item `text` is missing from its last line.")))
        parts, count = self._parts[block.game, revision], self._counts.get((block.game, revision), 0)
        if lost := next((number for number in range(1, count + 1) if number not in parts), None):
            raise ProofError(block.says(_("part {part} of its {parts} is not here.", part=lost, parts=count)))
        copies = [list(parts[number]) for number in range(1, count + 1)]
        most = max(map(len, copies), default=0)
        return [[texts[min(at, len(texts) - 1)] for texts in copies] for at in range(most)]


def check_text(block: Block, parts: Sequence[str], turn: PublicTurn | None, verdict: Verdict) -> None:
    """`turn` is None for a post that tells of no turn, such as the opening."""
    whole, claim = "\n".join(parts), Claim.read(block.text)
    if block.text and not claim:
        raise ProofError(block.says(_("the item `text: {text}` is damaged.", text=block.text[:100])))
    checked = turn is not None and _check_account(turn, claim, whole, verdict)
    if claim and not claim.pins(block.seal, without_proof(whole)):
        changed = _("a number in the readable text was changed, added or removed after the post was drafted.")
        # Between two parts may stand the GM's own "2/2", or the forum's header.
        if checked and len(parts) > 1:
            verdict.warn(block.says(changed))
        else:
            raise ProofError(_altered_text(_moment(turn, verdict)) if turn else "", block.says(changed))


def _check_account(turn: PublicTurn, claim: Claim | None, whole: str, verdict: Verdict) -> bool:
    """Whether the text was found true. It can be found false only under templates that this pbp has."""
    text = without_proof(whole)
    language = claim.language if claim else _language_of(text)
    folders = folders_of(claim.edition, turn.game) if claim and claim.edition != OWN else None
    account, lines = turn.account(language, folders), shown_lines(text)
    difference = first_difference(account, lines)
    if difference and folders is not None:
        marked = first_difference(turn.account(language, folders, marked=True), lines)
        raise _altered(turn, marked if marked and marked.shown == difference.shown else difference, verdict)
    # Posts that were merged into this one have true lines of their own.
    own = re.split(r"(?m)^[ \t]*seal: .*", whole.partition(f"seal: {turn.block.seal}")[0])[-1]
    checked = bool(claim and account and not difference)
    for alike in look_alikes(account, shown_lines(own)):
        verdict.warn(turn.block.says(_quoted(alike)))
        verdict.wording_in_doubt |= not checked
    if not checked:
        heading = "" if turn.block.kind == "turn" else f"{verdict.audience.say(turn.block.place)}:\n"
        told = (verdict.accounts_of.get(turn.block.turn), heading + _told(turn, verdict.audience.language))
        verdict.accounts_of[turn.block.turn] = "\n\n".join(dict.fromkeys(filter(None, told)))
    return checked


def _language_of(text: str) -> str:
    """Format 1 does not name it."""
    return "ru" if len(re.findall("[а-я]", text)) > len(re.findall("[a-z]", text)) else "en"


def _told(turn: PublicTurn, language: str) -> str:
    if account := turn.account(language):
        return "\n".join(line.text for passage in account for line in passage)
    block = turn.block
    sections = (block.orders, block.dice, block.totals, block.position)
    return "\n".join(f"{label}: {value}" for section in sections for label, value in section.items())


def _altered(turn: PublicTurn, difference: Difference, verdict: Verdict) -> ProofError:
    moment = _moment(turn, verdict)
    headline = _altered_text(moment)
    if numbers := difference.numbers():
        shown, true = numbers
        headline = (
            altered_die(moment, shown, true.rstrip(FACE))
            if true.endswith(FACE)
            else _(
                "In {turn} a number was altered: the post shows {shown}, the true one is {true}.",
                turn=moment,
                shown=shown,
                true=true,
            )
        )
    return ProofError(headline, turn.block.says(_quoted(difference)))


def _moment(turn: PublicTurn, verdict: Verdict) -> Wordable | str:
    return when(turn.block, turn.title(verdict.audience.language))


def _altered_text(moment: Wordable | str) -> Message:
    return _("In {turn} the text was altered.", turn=moment)


def _quoted(difference: Difference) -> Message:
    true, shown = (line and line.text[:300] for line in (difference.true, difference.shown))
    if not shown:
        return _("the post lacks this line of the true account: “{true}”", true=true)
    if not true:
        return _("the true account has no such line: “{shown}”", shown=shown)
    return _("the post says “{shown}”, but the true account is “{true}”", shown=shown, true=true)
