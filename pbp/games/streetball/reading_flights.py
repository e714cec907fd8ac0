"""Sending the ball. A6, A44: at the teammate it is a pass, at a cell a throw, at the hoop a shot."""

from dataclasses import dataclass, replace

from pbp.games.streetball.reading_cells import action, at_cell, cells
from pbp.language.footing import is_figurative
from pbp.language.lexicon.morphology import FINITE, NOUNS
from pbp.language.parts import Deed, Part, doubtful
from pbp.language.text.tokens import WORD, Term

FLIGHTS = ("pass", "throw", "shoot")
TRAITS = ("accuracy", "agility", "toughness")
_ASIDES = ("past", "from", "near", "behind", "about", "after")


@dataclass(frozen=True)
class Team:
    who: str
    teammate: str | None

    @property
    def members(self) -> tuple[str, ...]:
        return (self.who, self.teammate) if self.teammate else (self.who,)

    @property
    def passes(self) -> tuple[Part, ...]:
        """The one pass that the author can make, or none."""
        return tuple(action("pass", teammate) for teammate in self.members[1:])


def flight(deed: Deed, team: Team) -> list[Part]:
    concept = deed.concept
    people = deed.find("name", "teammate", "opponent")
    others = deed.form not in FINITE and any(term.link == "from" for term in people)
    if concept == "pass" and deed.head and (deed.head.link == "for" or others):
        # Someone else's: `open for a pass`, `пас от Пети`.
        return []
    receivers = [
        term for term in people if _is_receiver(term, team) or (concept, term.link) == ("pass", "from")
    ]
    aims = cells(deed)
    at_hoop = any(term.link not in (*_ASIDES, "toward") for term in deed.find("hoop"))
    by_trait = deed.find(*TRAITS) and not (receivers or aims or concept == "pass")
    if concept == "shoot" or at_hoop or by_trait or deed.find("shoot"):
        return [_shot(deed, receivers, team)]
    if concept == "put" and not (aims and deed.find("ball")):
        return [Part("action", "shoot", problem="no_target", pointed=True)] if aims else []
    if receivers:
        return [_pass(deed, receivers, team)]
    if concept == "give" and not deed.find("ball", "it") and not (aims and deed.is_plain):
        return []
    if aims:
        throw = at_cell(deed, "action", "throw")
        return [
            doubtful(throw, "pass_or_throw", *team.passes)
            if concept == "pass" and not throw.problem
            else throw
        ]
    return _aimless(deed, team)


def _is_receiver(term: Term, team: Team) -> bool:
    if term.link in _ASIDES or term.form == "owner" or term.people == (team.who,):
        return False
    if term.word in ("его", "им") and not term.link:
        # `ведёт мяч и бросает его`: a receiver would be `ему`.
        return False
    return term.form != "pronoun" or bool(term.people)


def _aimless(deed: Deed, team: Team) -> list[Part]:
    if deed.concept == "pass":
        if team.passes and deed.is_plain and not deed.find("direction", "back"):
            return [replace(team.passes[0], pointed=False)]
        return [Part("action", "pass", problem="no_target", options=team.passes)]
    toys = len(deed.find("body")) > 1  # из руки в руку
    if toys or (deed.find("dice") and deed.form not in NOUNS and not deed.find("ball")):
        return []
    return [
        Part(
            "action",
            "throw",
            problem="no_target",
            options=(action("shoot"), *team.passes),
            pointed=bool(deed.find("ball", "hoop", "direction")),
            yields_to=("shoot",) if deed.form in NOUNS else ("shoot", "pass"),
        )
    ]


def _shot(deed: Deed, receivers: list[Term], team: Team) -> Part:
    hoops, traits = deed.find("hoop"), deed.find(*TRAITS)
    shot = Part("action", "shoot", pointed=bool(hoops or traits), takes="trait")
    if any(
        own.link and own.link == hoop.link and own.end <= hoop.start
        for own in deed.find("my")
        for hoop in hoops[:1]
    ):
        return doubtful(shot, "own_hoop")
    given = any(term.form == "dative" and term.people == team.members[1:] for term in receivers)
    if deed.concept == "pass" or (given and deed.concept != "shoot"):
        return doubtful(shot, "two_orders", *team.passes)
    # `with Strength`: it is made with something that is no trait of a shot.
    strange = any(
        term.capital and term.start > deed.start and term.link in ("", "with") for term in deed.find(WORD)
    )
    # `кидаю д6 на Чёткость`
    only_rolls = deed.concept == "throw" and not hoops and any(t.concept == "dice" for t in deed.details[:1])
    # `shoot Masha a grin`
    handed = any(not term.link and not term.form for term in receivers)
    if deed.find("flair") or only_rolls or handed or (strange and not traits):
        return doubtful(shot, "not_understood")
    shot.near = next((term.number for term in deed.find("number") if term.link == "from"), None)
    return doubtful(shot, "stray_number") if cells(deed) and not hoops else shot


def _pass(deed: Deed, receivers: list[Term], team: Team) -> Part:
    teammate = team.members[1:]
    for term in receivers:
        fits = teammate if term.concept == "teammate" else term.people
        if term.form == "pronoun" and team.teammate in fits:
            continue
        if fits != teammate or not teammate:
            problem = "two_names" if len(fits) > 1 else "not_teammate"
            return Part("action", "pass", problem=problem, options=team.passes, pointed=True, named=fits)
    first, aims = receivers[0], cells(deed)
    owns = deed.form in NOUNS and first.concept == "name" and first.form == "oblique" and not first.link
    if owns and (len(deed.details) > 1 or (first.capital and "and" not in deed.openers)):
        # `пас Маши` is her pass, or a slip for `Маше`. Typed in haste or listed after a move, it is the slip.
        return doubtful(team.passes[0], "not_understood")
    goes_by = deed.form == "gerund" and not (first.link or first.form or deed.find("ball"))
    if goes_by or (is_figurative(deed) and deed.form not in NOUNS):
        # `passing Masha on the way`, `передал Маше бутылку`
        return doubtful(team.passes[0], "not_understood")
    if aims and deed.concept != "pass" and (first.link in ("for", "toward") or aims[0].start < first.start):
        return doubtful(team.passes[0], "pass_or_throw", action("throw", str(aims[0].number)))
    return team.passes[0]
