"""What one deed of a post means on the court."""

from dataclasses import replace

from pbp.games.streetball.reading_cells import action, at_cell, block, cells, is_aimed, move
from pbp.games.streetball.reading_flights import FLIGHTS, TRAITS, Team, flight
from pbp.language.parts import Deed, Footing, Part, doubtful
from pbp.language.text.tokens import WORD, Term


def parts(deed: Deed, team: Team) -> list[Part]:
    match deed.concept:
        case "move" | "feint" | "dodge" | "go":
            return move(deed) + _traits(deed)
        case "block" | "steal":
            return [block(deed)]
        case "pass" | "throw" | "shoot" | "give" | "put":
            way, thrown = _way_to(deed)
            return way + flight(thrown, team) + _traits(deed)
        case "pickup" | "grab" | "intercept" | "catch" | "receive":
            return _taking(deed)
        case "idle" | "stay" | "stand":
            return _resting(deed)
        case "guard":
            fuller = ("intercept", "pickup")
            return [Part("action", "block", problem="no_target", pointed=is_aimed(deed), yields_to=fuller)]
        case "start" | "restart":
            return [at_cell(deed, deed.concept, deed.concept)]
        case "jump" | "carry":
            return [_chosen(deed, team)]
        case "raise":
            return _raises(deed)
        case "decline":
            return [Part("raise", "raise", "none")]
    traits = _traits(deed)
    if deed.unknown_verb or (not deed.is_plain and any(trait.note == "chosen" for trait in traits)):
        return [_guesses(deed, team), *traits]
    return _fragment(deed, team) + traits


def _way_to(deed: Deed) -> tuple[list[Part], Deed]:
    """In `на 7 пас Маше` the flight has a target of its own, so the cell before it is a move."""
    first, rest = deed.details[:1], replace(deed, details=deed.details[1:])
    leads = any(term in cells(deed) and term.link == "to" and term.start == deed.start for term in first)
    if leads and deed.form in ("noun", "base") and not first[0].form and rest.find("name", "hoop", "number"):
        return [at_cell(replace(deed, details=first), "move", "move")], rest
    return [], deed


def _traits(deed: Deed) -> list[Part]:
    """`Суровостью` and `with Toughness` choose a trait more firmly than a bare mention does."""
    return [
        Part("trait", "trait", term.concept, note="chosen" if term.link or term.form == "means" else "")
        for term in deed.find(*TRAITS)
    ]


def _destinations(deed: Deed) -> list[Term]:
    """The numbers that may be a move even with no verb: `на 7`, `cell 7`, a lone `7`."""
    plain, named = deed.is_plain, bool(deed.find("cell"))
    return [
        term
        for term in cells(deed)
        if term.link in ("to", "toward") or (plain and (named or term.link == "at" or _is_bare(term, deed)))
    ]


def _is_bare(number: Term, deed: Deed) -> bool:
    """Digits, or a numeral that is all of its clause. `5-го` is a date."""
    return not number.link and (not number.form or (deed.details == [number] and not number.word.isdigit()))


def _guesses(deed: Deed, team: Team) -> Part:
    """What an unknown verb may have meant, to judge by its target."""
    ball = deed.find("ball")
    aimed = any(
        term.form == "dative" or term.link in ("to", "at") for term in deed.find("name", "teammate", "hoop")
    )
    moves = [at_cell(deed, "move", "move")] if _destinations(deed) and not ball else []
    options = tuple(
        part
        for part in moves + (flight(deed, team) if ball or aimed or deed.find(*TRAITS) else [])
        if not part.problem
    )
    pointed = bool(moves or options or ball or deed.find(*TRAITS)) or any(term.link for term in cells(deed))
    return Part("move" if moves else "action", "", problem="no_target", options=options, pointed=pointed)


def _fragment(deed: Deed, team: Team) -> list[Part]:
    """A target with no verb: `на 7`, `в кольцо`, `мяч Маше`."""
    if places := _destinations(deed):
        if any(not term.link for term in deed.find("ball")):
            # `Мяч на 6` may only say where it lies.
            return [
                replace(doubtful(part, "no_target"), yields_to=("pickup",)) for part in flight(deed, team)
            ]
        part = at_cell(deed, "move", "move")
        if any(not term.link for term in deed.find("miss", "arrive", "opponent", "name")):
            return [doubtful(part, "stray_number")]
        if part.problem == "distance" and not places[0].link:
            return []
        return [
            part
            if places[0].link in ("to", "toward") or deed.find("cell")
            else doubtful(part, "stray_number")
        ]
    if not deed.is_plain or deed.details[0].word == "это":
        return []
    if any(term.form == "past" for term in deed.find("miss", "arrive")):
        # `Промазал по кольцу`
        return []
    hoops, names = deed.find("hoop"), deed.find("name")
    handed = [term for term in names if term.link == "to" or (term.form == "dative" and not term.link)]
    given = deed.find("ball") and (handed or deed.find("teammate"))
    if given or any(term.link in ("to", "at") for term in hoops):
        return flight(deed, team)
    if hoops and deed.find(*TRAITS):
        return flight(deed, team)
    if any(not term.link for term in hoops) or handed:
        return [doubtful(part, "no_target") for part in flight(deed, team)]
    if deed.details[0].concept == "ball" and not deed.details[0].link and deed.find("cell"):
        # `Мяч на соседней клетке`
        return []
    toward = any(term.link in ("toward", "behind") and term.is_anchor for term in deed.details)
    return (
        [Part("move", "move", problem="no_cell", pointed=True)]
        if toward or deed.find("direction", "back")
        else []
    )


def _taking(deed: Deed) -> list[Part]:
    """A7: a catch is an interception. S36: merely taking a pass is no action."""
    concept = deed.concept
    people = [term for term in deed.find("name") if term.word != "его"]
    ball = bool(deed.find("ball", "it", "miss")) or len(people) < len(deed.find("name"))
    has_object = ball or bool(deed.find(*FLIGHTS))
    if concept in ("grab", "catch", "receive") and not has_object and not deed.is_plain:
        return []
    # With the ball at one's feet, `поднимаю` needs no object.
    ball |= not deed.details and deed.form == "first" and not deed.leads
    if concept == "grab" and (people or not ball):
        return (
            [Part("action", "pickup", problem="no_target", yields_to=("block", "intercept"))]
            if has_object
            else []
        )
    part = action("pickup" if concept in ("pickup", "grab") else "intercept")
    if concept == "receive" or (concept == "catch" and (deed.find("pass") or people or not has_object)):
        part.yields_to = (*FLIGHTS, "pickup") if concept == "receive" else FLIGHTS
    if concept == "receive":
        return [doubtful(part, "receive")] if deed.footing == Footing.FIRM else []
    if deed.form == "noun" and any(term.link in ("behind", "to") for term in people):
        # `подбор за Машей`
        return [doubtful(part, "not_understood")]
    if not (places := cells(deed)):
        return [part]
    if places[0].link == "to" and places[0].start == deed.start and not places[0].form and deed.is_plain:
        # `на 8 подбор`
        return [at_cell(deed, "move", "move"), part]
    return [replace(part, near=places[0].number, pointed=True)]


def _resting(deed: Deed) -> list[Part]:
    """`стою` holds, but not in `стою в пробке` or `жду пас`."""
    aims = [term for term in cells(deed) if term.link in ("to", "toward")]
    in_english = deed.head is not None and deed.head.word.isascii()
    if aims and (deed.concept == "idle" or in_english or deed.find("back", "direction")):
        # Nobody stands still toward a cell, so the verb was mistaken: `skips up to 8`, `сдаю назад на 9`.
        return [doubtful(Part("move", "move", str(aims[0].number), pointed=True), "not_understood")]
    has_object = any(term.concept in (WORD, "name") or term.role == "action" for term in deed.details)
    # `ничего` is also an answer, and the object of any verb.
    vague = deed.concept == "stand" or (deed.head is not None and deed.head.word in ("ничего", "nothing"))
    if vague and (has_object or deed.footing != Footing.FIRM):
        return []
    return [Part("rest", "hold")]


def _chosen(deed: Deed, team: Team) -> Part:
    """Who jumps or carries: the author, unless the teammate is named."""
    kind = deed.concept
    named = {who for term in deed.find("name") for who in term.people}
    named |= set(team.members[1:] if deed.find("teammate") else ())
    if len(named) > 1 or not named <= set(team.members) or not deed.is_plain or cells(deed):
        options = tuple(Part(kind, kind, who) for who in team.members)
        return Part(kind, kind, problem="not_understood", options=options, pointed=True)
    return Part(kind, kind, named.pop() if named else team.who, pointed=True)


def _raises(deed: Deed) -> list[Part]:
    traits = deed.find(*TRAITS, "flair")
    if not traits and deed.is_plain:
        options = tuple(Part("raise", "raise", trait) for trait in TRAITS)
        return [Part("raise", "raise", problem="no_target", options=options)]
    return [
        Part("flair" if term.concept == "flair" else "raise", "raise", term.concept, pointed=True)
        for term in traits
    ]
