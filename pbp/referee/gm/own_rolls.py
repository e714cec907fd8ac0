"""Dice that the GM rolls, for themselves or for a character. None can be taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbp.dice.requests import Request, find_requests, read_requests
from pbp.errors import PbpError
from pbp.messages import LANGUAGES, ByFrontEnd, InEachLanguage, _
from pbp.referee.drafts.roll_answers import fix_roll, fix_rolls, fixed_lines
from pbp.referee.drafts.secret_rolls import still_sealed, to_open
from pbp.referee.gm.acts import act
from pbp.referee.orders.counting import Slot
from pbp.referee.orders.dice_requests import EXCESS, MAX_DICE, MAX_ROLLS, RequestLine, dice_in
from pbp.referee.orders.readings import unspoken
from pbp.referee.proof.early_answers import GM
from pbp.referee.setup.people import find_person
from pbp.referee.store.journal import FixedRoll
from pbp.referee.store.table import Table
from pbp.referee.turns.progress import current_slots


def roll_for(table: Table, name: str, text: str, *, secret: bool = False) -> list[RequestLine]:
    """The lines of the new rolls. With the beacon, open ones get their faces only at the close."""
    with act(table, "open", "frozen", "rolled") as slots:
        who = _roller(table, name)
        named = _named_rolls(table, slots, who)
        as_posted = find_requests(text, named) if text.lstrip().startswith(("/", "!", "[")) else ()
        requests = [
            replace(one, secret=secret or one.secret) for one in as_posted or read_requests(text, named)
        ]
        made = _add_rolls(table, slots, who, requests)
    return [line for line in fixed_lines(table, current_slots(table)) if line.roll in made]


def roll_typed(table: Table, who: str, words: str) -> None:
    """The dice in an order that the GM has entered. Where orders are hidden, so are its comments."""
    slots = current_slots(table)
    requests = find_requests(words, _named_rolls(table, slots, who))
    _add_rolls(table, slots, who, requests if table.via == "public" else list(map(unspoken, requests)))


def _roller(table: Table, name: str) -> str:
    people, key = table.people(table.turn), name.strip().casefold()
    means_gm = key in ("gm", "dm", "мастер", table.config.forum.gm.casefold())
    if means_gm and all(person.handle.casefold() != key for person in people):
        return GM
    return find_person(name, people).handle


def _named_rolls(table: Table, slots: Sequence[Slot], who: str) -> Mapping[str, str]:
    order = next((slot.order for slot in slots if slot.who == who), None)
    return table.game.named_rolls(table.turn.state, who, order)


def _add_rolls(table: Table, slots: Sequence[Slot], who: str, requests: Sequence[Request]) -> list[FixedRoll]:
    """All of them, or none if one is refused."""
    if faulty := next((request for request in requests if not request.expression), None):
        raise PbpError(InEachLanguage({one: faulty.why_refused(one) for one in LANGUAGES}), field="dice")
    fix_rolls(table, slots)
    earlier = [roll.request for roll in table.turn.all(FixedRoll) if roll.who == who]
    if len(earlier) + len(requests) > MAX_ROLLS or sum(map(dice_in, (*earlier, *requests))) > MAX_DICE:
        raise PbpError(EXCESS, field="dice")
    return [fix_roll(table, FixedRoll(who, 0, request, by_gm=who != GM)) for request in requests]


def reveal(table: Table, name: str = "", turn: int = 0, number: int = 0) -> list[RequestLine]:
    """This turn's summary opens the secret rolls that fit, and with nothing given, all of them."""
    with act(table, "open", "frozen", "rolled"):
        if not (sealed := still_sealed(table)):
            raise PbpError(_("No secret roll is waiting to be opened."))
        # A monster may have left the table since its roll.
        rollers = {one.line.who.casefold(): one.line.who for one in sealed}
        who = name and (rollers.get(name.strip().casefold()) or _roller(table, name))
        chosen = [one for one in sealed if _fits(one.line, who, turn, number)]
        if not chosen:
            raise PbpError(
                _("No such secret roll is waiting to be opened."),
                ByFrontEnd(terminal=_("`pbp status` lists the secret rolls.")),
            )
        asked = to_open(table)
        if fresh := [one.fact.name for one in chosen if one not in asked]:
            for value in fresh if name or turn or number else [""]:
                table.rule("reveal", value=value, routine=True)
    return [one.line for one in chosen]


def _fits(line: RequestLine, who: str, turn: int, number: int) -> bool:
    assert line.roll
    return who in ("", line.who) and turn in (0, line.sealed_in) and number in (0, line.roll.number)
