"""One forum turn: the jump ball, a round, a restart, or the raises after a match."""

from collections.abc import Mapping
from dataclasses import replace

from pbp.dice.rolls import Dice
from pbp.errors import PbpError
from pbp.games.streetball import aftermath, placing
from pbp.games.streetball import events as ev
from pbp.games.streetball.choices import sift
from pbp.games.streetball.orders import NO_ORDER, Order
from pbp.games.streetball.round import play_round
from pbp.games.streetball.state import Season
from pbp.messages import ByFrontEnd, _


def resolve(season: Season, given: Mapping[str, Order], dice: Dice) -> tuple[Season, list[ev.Event]]:
    phase = season.match.phase
    if phase == "over":
        raise PbpError(
            _("The last match has been played."),
            ByFrontEnd(terminal=_("To play on, add to `fixtures` under [options].")),
        )
    events: list[ev.Event] = []
    orders = {}
    for who in season.match.players:
        orders[who], problems = sift(season, who, given.get(who, NO_ORDER))
        events += [ev.SetAside(who, problem) for problem in problems]
    match, disagreements = placing.note_restart_choices(season.match, orders)
    season = replace(season, match=match)

    if phase == "play":
        season, happened = _round(season, orders, dice)
    elif phase == "raises":
        season, happened = aftermath.between_matches(season, orders, dice)
    else:
        match, happened = (
            placing.jump_ball(season, orders, dice) if phase == "jump" else placing.restart(match, orders)
        )
        season = replace(season, match=match)
    return season, events + disagreements + happened


def _round(season: Season, orders: placing.Orders, dice: Dice) -> tuple[Season, list[ev.Event]]:
    """A round, and then the whistle: the match ends, or play restarts, or it simply goes on."""
    rules = season.rules
    played = play_round(season, {who: order.play for who, order in orders.items() if order.play}, dice)
    match, events = played.match(), played.events

    level = match.score[0] == match.score[1]
    if match.round >= rules.rounds + (rules.overtime if level else 0):
        season, whistle = aftermath.final_whistle(replace(season, match=match))
        return season, [*events, whistle]
    if played.stoppage:
        match = placing.line_up(match, played.stoppage.restarting)
        if rules.restart == "ask":
            match = replace(match, phase="restart")
        else:
            events.append(ev.LinedUp(match.places, match.holder))
    if match.round == rules.rounds:
        events.append(ev.Overtime())
    return replace(season, match=replace(match, round=match.round + 1)), events
