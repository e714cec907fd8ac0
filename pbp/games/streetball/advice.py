"""What to tell a player about their order before the deadline. Only the GM's looks at another order."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from pbp.dice.trait import trait_chance
from pbp.games.protocol import Advice
from pbp.games.streetball import reach
from pbp.games.streetball.checks import USUAL_TARGET
from pbp.games.streetball.choices import sift
from pbp.games.streetball.orders import Order, Play
from pbp.games.streetball.state import Place, Season
from pbp.language.reading import Problem


def advise_gm(season: Season, who: str, orders: Mapping[str, Order]) -> Advice:
    """A pass flies after the moves, so it is judged with the teammate where their own order takes them."""
    match = season.match
    if who in match.players:
        mate = match.teammate(who)
        if mate.who in orders and (play := sift(season, mate.who, orders[mate.who])[0].play):
            cell = reach.destination(season.rules, mate.cell, play, mate.who == match.holder)
            places = tuple(replace(one, cell=cell) if one == mate else one for one in match.places)
            season = replace(season, match=replace(match, places=places))
    return advise(season, who, orders[who])


def advise(season: Season, who: str, order: Order) -> Advice:
    if who not in season.match.players:
        return Advice(warnings=(Problem("not_on_court"),))
    order, warnings = sift(season, who, order)
    me, play = season.match.place(who), order.play
    centre = season.rules.centre(me.side)
    if season.match.phase == "jump" and order.jump == who and order.start not in (None, centre):
        warnings.append(Problem("jumper_off_centre", details={"centre": centre}))
    if play is None:
        return Advice(tuple(warnings))
    cell = reach.destination(season.rules, me.cell, play, who == season.match.holder)
    warnings += _about_move(season, me, play, cell) + _about_action(season, me, play, cell)
    return Advice(tuple(warnings), chance=_chance(season, me, play, cell))


def _about_move(season: Season, me: Place, play: Play, cell: int) -> list[Problem]:
    problems = []
    if play.feint and me.who != season.match.holder:
        problems.append(Problem("feint_without_ball"))
    if play.move is not None and play.move != cell:
        most = reach.allowance(play, me.who == season.match.holder)
        code = "move_too_long" if season.rules.on_court(play.move) else "move_off_court"
        problems.append(Problem(code, details={"asked": play.move, "cell": cell, "most": most}))
    return problems


def _about_action(season: Season, me: Place, play: Play, cell: int) -> list[Problem]:
    match = season.match
    if play.action == "block" and play.cell is None:
        return [Problem("block_without_cell", details={"cell": cell})]
    if play.action == "block" and reach.steal_cell(season.rules, cell, play.cell) is None:
        return [Problem("steal_out_of_reach", details={"cell": cell})]
    if play.action in ("pickup", "intercept") and match.holder == me.who:
        return [Problem("ball_in_hand")]
    if play.action == "intercept" and match.loose is not None:
        return [Problem("intercept_loose_ball")]
    if play.action == "pickup" and match.loose is not None and not reach.within_arm(cell, match.loose):
        return [Problem("pickup_out_of_reach", details={"cell": cell, "ball": match.loose})]
    aim = _aim(season, me, play)
    return [] if aim is None else _about_ball(season, me, play) + _about_aim(season, me, play, cell, aim)


def _about_ball(season: Season, me: Place, play: Play) -> list[Problem]:
    if season.match.holder == me.who:
        return []
    return [Problem("needs_a_pass" if _may_have_ball(season, me, play) else "no_ball")]


def _about_aim(season: Season, me: Place, play: Play, cell: int, aim: int) -> list[Problem]:
    details: dict[str, str | int] = {"cell": cell, "aim": aim, "distance": abs(aim - cell)}
    if play.action == "pass" and play.receiver != season.match.teammate(me.who).who:
        return [Problem("pass_not_teammate")]
    if not season.rules.on_court(aim):
        return [Problem("throw_off_court", details=details)]
    if abs(aim - cell) > reach.THROW:
        return [Problem("pass_too_far" if play.action == "pass" else "throw_too_far", details=details)]
    if play.action == "throw" and aim == season.rules.hoop(me.side):
        return [Problem("throw_at_hoop_cell", details=details)]
    if play.trait not in (None, "accuracy") and aim != cell:
        return [Problem("trait_away_from_hoop", details=details)]
    return []


def _aim(season: Season, me: Place, play: Play) -> int | None:
    """The cell that the ball is sent to. A receiver is taken to stay where they are."""
    if play.action == "pass":
        return season.match.teammate(me.who).cell
    if play.action == "shoot":
        return season.rules.hoop(me.side)
    return play.cell if play.action == "throw" else None


def _may_have_ball(season: Season, me: Place, play: Play) -> bool:
    """Only a pass can bring the ball in time for a throw, and nothing in time for a pass."""
    holder = season.match.holder
    return holder == me.who or (play.action != "pass" and holder == season.match.teammate(me.who).who)


def _chance(season: Season, me: Place, play: Play, cell: int) -> Fraction | None:
    """The chance of the order's own check, if it comes to one."""
    sheet = season.sheet(me.who)
    if play.action == "intercept" and season.match.holder not in (None, me.who):
        return trait_chance(sheet.agility, USUAL_TARGET, sheet.modifier("agility", "intercept"))
    aim = _aim(season, me, play)
    if aim is None or not season.rules.on_court(aim) or not _may_have_ball(season, me, play):
        return None
    distance = abs(aim - cell)
    if distance > reach.THROW or play.receiver not in (None, season.match.teammate(me.who).who):
        return None
    trait = reach.throwing_trait(sheet, play, distance)
    modifier = sheet.modifier(trait, "pass" if play.action == "pass" else "shot")
    return trait_chance(sheet.die(trait), reach.target_number(distance), modifier)
