"""The cell that one deed of a post names, and the deeds that need little else: moves and blocks."""

from dataclasses import replace

from pbp.language.footing import is_figurative
from pbp.language.parts import Deed, Footing, Part, doubtful
from pbp.language.text.tokens import WORD, Term

_LONGEST_RUN = 5
_STEPS = ("клетки", "клеток", "клеточки", "cells", "squares", "spaces", "tiles")
_WAYS = ("direction", "back")
_LANDMARKS = ("hoop", "ball", "name", "teammate", "opponent")


def action(kind: str, target: str = "") -> Part:
    return Part("action", kind, target, pointed=bool(target))


def cells(deed: Deed) -> list[Term]:
    """The numbers that a deed aims at, without the cell that it starts from."""
    numbers = [term for term in deed.find("number") if term.link not in ("from", "past")]
    if len(numbers) == 2 and numbers[1].link == "to" and numbers[0].link != "to":
        return numbers[1:]
    return numbers


def is_aimed(deed: Deed) -> bool:
    return bool(deed.find("number", *_LANDMARKS, *_WAYS))


def at_cell(deed: Deed, slot: str, kind: str) -> Part:
    numbers = cells(deed) or (deed.find("number") if slot == "start" else [])
    if not numbers:
        return Part(slot, kind, problem="no_cell", pointed=is_aimed(deed))
    places = [term for term in numbers if not _is_distance(deed, term)]
    if len(places) < len(numbers):
        # `на три клетки, до 8` names a cell, and `на пару-тройку клеток` none.
        places = [term for term in places if term.link]
    options = [
        Part(slot, kind, cell, pointed=True) for cell in dict.fromkeys(str(term.number) for term in places)
    ]
    if not options:
        return Part(slot, kind, problem="distance", pointed=True)
    if len(options) > 1:
        return doubtful(options[0], "two_orders", *options[1:])
    place = places[0]
    # `к шестой клетке` names the cell as surely as `на шестую`.
    exact = place.preposition in ("к", "ко") and bool(deed.find("cell"))
    loose = place.link in ("near", "about", "after", "toward", "behind") and not exact
    # `буду в 7` and `вернусь 5-го` tell a time.
    # `выходит 5` tells a sum.
    unled = (
        not (place.link or deed.find("cell"))
        and deed.concept == "go"
        and (place.form == "ordinal" or deed.form == "third")
    )
    timed = place.form == "hour" or unled
    return doubtful(options[0], "stray_number") if loose or timed else options[0]


def _is_distance(deed: Deed, number: Term) -> bool:
    """`3 cells forward` is no cell, and the reader does not know where anyone stands."""
    if number.form == "ordinal" or (number.link == "to" and deed.head and deed.head.word.isascii()):
        return False
    counted = number.form == "cardinal" or bool(deed.head and deed.head.word.endswith((" up", " down")))
    if number.word in ("одну", "две", "пару") or (counted and _is_a_run(deed, number)):
        return True
    after = [term for term in deed.details if term.start > number.start][:2]
    if after and after[0].concept == "cell" and (after[0].word in _STEPS or number.form == "cardinal"):
        # Five steps would be `5 клеток`, so `до 5 клетки` is the fifth.
        return after[0].word != "клетки" or number.number < 5
    if number.number > _LONGEST_RUN or any(term.start < number.start for term in deed.find("cell")):
        return False
    # `назад на 2` names a cell; `на 2 назад` and `back 2` do not.
    back = any(term in after or not number.link for term in deed.find("back"))
    onward = not number.link and any(term.link == "toward" for term in after)
    return back or onward or bool(deed.find("direction"))


def _is_a_run(deed: Deed, number: Term) -> bool:
    """`move two`, `go up 2`."""
    return (
        deed.concept in ("move", "go")
        and not number.link
        and number.number <= _LONGEST_RUN
        and not deed.find("cell")
    )


def move(deed: Deed) -> list[Part]:
    part = at_cell(deed, "move", "feint" if deed.concept == "feint" else "move")
    if part.problem == "no_cell" and deed.concept == "move" and deed.form == "means":
        # `коротким движением`
        return []
    if (
        part.problem == "no_cell"
        and deed.concept == "go"
        and not any(term.link for term in deed.find(*_LANDMARKS))
    ):
        if deed.find("ball") and deed.head and deed.head.word.isascii():
            # `get the ball`
            return [doubtful(action("pickup"), "no_target", action("intercept"))]
        # `head over to their side` leads somewhere, and `go for the steal` does not.
        somewhere = any(term.link in ("to", "toward") for term in deed.find(WORD, "their"))
        nowhere = deed.leads or not (deed.is_plain or somewhere)
        if not deed.find(*_WAYS) and (nowhere or deed.footing != Footing.FIRM):
            return []
    if deed.concept == "dodge":
        if not part.pointed and is_figurative(deed):
            # `обвожу лужу`
            return []
        return [part if part.problem else doubtful(replace(part, kind="feint"), "feint_or_move", part)]
    return [part] if part.problem else [part, *_hinted_action(deed)]


def _hinted_action(deed: Deed) -> list[Part]:
    """Words after the cell that a move has no use for: `на 7 за мячом`, `на 7 маше`, `на 7 в кольцо`."""
    after = [term for term in deed.details if term.start > cells(deed)[-1].start and not term.negated]
    if any(term.concept in ("ball", "miss") and term.link in ("behind", "for") for term in after):
        return [replace(doubtful(action("pickup"), "no_target"), yields_to=("intercept",))]
    if any(term.is_strange and term.link in ("to", "for") for term in after[:1]):
        # `to 2 to frobnicate`: a purpose that may be an action.
        return [Part("action", "", problem="no_target", yields_to=("pass", "shoot", "pickup", "intercept"))]
    handed = any(term.concept == "name" and term.form == "dative" and not term.link for term in deed.details)
    if handed or any(term.concept == "hoop" and term.link in ("", "to", "at") for term in after):
        return [
            Part("action", "throw", problem="no_target", yields_to=("pass", "shoot", "pickup", "intercept"))
        ]
    return []


def block(deed: Deed) -> Part:
    """A37: with no cell the steal is on the blocker's own."""
    part = at_cell(deed, "action", "block")
    if part.problem != "no_cell":
        return replace(part, pointed=deed.footing > Footing.MENTION)
    if deed.find("direction"):
        return replace(doubtful(action("block"), "vague"), pointed=True)
    if any(name.form != "pronoun" for name in deed.find("name")):
        return replace(doubtful(action("block"), "no_cell"), pointed=True)
    return action("block")
