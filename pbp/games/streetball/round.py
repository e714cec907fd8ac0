"""One round, in the rulebook's order."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from pbp.dice.rolls import Dice
from pbp.games.streetball import events as ev
from pbp.games.streetball import reach
from pbp.games.streetball.checks import USUAL_TARGET, Check, Tries, check, opposed
from pbp.games.streetball.orders import HOLD, Action, Play
from pbp.games.streetball.state import LEFT, Match, Place, Purpose, Season, Trait, forward


def play_round(season: Season, plays: Mapping[str, Play], dice: Dice) -> "Round":
    """Special actions, then all movement, then the actions. Once play stops, no step finds a ball."""
    now = Round(season, plays, dice)
    now.block()
    now.move()
    now.intercept(now.pass_ball())
    now.pick_up()
    now.steal()
    now.intercept(now.throw())
    if season.rules.rebounds:
        now.pick_up()
    now.lapse()
    return now


class Round:
    """The court while a round is played. Players always go in sheet order, never in order of posting."""

    def __init__(self, season: Season, plays: Mapping[str, Play], dice: Dice) -> None:
        self.season, self.rules, self.dice = season, season.rules, dice
        start = season.match
        self.plays = {who: plays.get(who, HOLD) for who in start.players}
        self.side = {place.who: place.side for place in start.places}
        self.cell = {place.who: place.cell for place in start.places}
        self.holder, self.loose, self.score = start.holder, start.loose, start.score
        self.unspent = {who: play.action for who, play in self.plays.items() if play.action}
        self.blocks: list[ev.Block] = []
        self.stoppage: ev.Stoppage | None = None
        self.events: list[ev.Event] = []

    def block(self) -> None:
        """A blocker stands still and guards one steal cell: their own or an adjacent one."""
        for who in self._waiting("block"):
            steal = reach.steal_cell(self.rules, self.cell[who], self.plays[who].cell)
            self.blocks.append(ev.Block(who, self.cell[who], steal))
        self.events += self.blocks

    def move(self) -> None:
        """Run, dribble or feint. A dribbler stops short of a blocker, and loses their action."""
        for who, play in self.plays.items():
            if play.move is None:
                continue
            start, has_ball = self.cell[who], who == self.holder
            end = reach.destination(self.rules, start, play, has_ball)
            move = ev.Move(who, "run", start, end, play.move)
            if has_ball and play.feint:
                move = replace(move, pace="feint")
            elif has_ball:
                move = self._dribble(move)
            self.cell[who] = move.end
            self.events.append(move)

    def pass_ball(self) -> ev.Flight | None:
        """Whoever began the round with the ball passes to their teammate."""
        who = self._holder_to("pass")
        if who is None:
            return None
        teammate = self.season.match.teammate(who).who
        if self.plays[who].receiver != teammate:
            self.events.append(ev.Lapsed(who, "pass", "not teammate"))
            return None
        return self._fly(who, "pass", self.cell[teammate])

    def pick_up(self) -> None:
        """A loose ball goes to the picker who began the round nearest it; equals roll Toughness."""
        ball = self.loose
        if ball is None or not (pickers := self._reaching("pickup", ball)):
            return
        away = {who: abs(self.season.match.place(who).cell - ball) for who in pickers}
        nearest = [who for who in pickers if away[who] == min(away.values())]
        self.holder, tries = self._opposed(nearest, "toughness", "pickup")
        self.loose = None
        farther = tuple(who for who in pickers if who not in nearest)
        self.events.append(ev.Pickup(self.holder, ball, farther, tries))

    def steal(self) -> None:
        """A carrier on a steal cell loses the ball with no roll; several stealers roll Toughness."""
        victim = self.holder
        if victim is None:
            return
        stealers = [block.who for block in self._blocks_against(victim) if block.steal == self.cell[victim]]
        if stealers:
            self.holder, tries = self._opposed(stealers, "toughness", "steal")
            self.events.append(ev.Steal(self.holder, victim, self.cell[victim], tries))

    def throw(self) -> ev.Flight | None:
        """Whoever has the ball by now throws it at a cell, or shoots at the opponents' hoop."""
        if who := self._holder_to("shoot"):
            return self._fly(who, "shoot", self.rules.hoop(self.side[who]))
        if who := self._holder_to("throw"):
            return self._fly(who, "throw", self.plays[who].cell or 0)
        return None

    def intercept(self, flight: ev.Flight | None) -> None:
        """Whoever is next to where the ball comes down checks Agility; if all fail, it flies on."""
        if flight is None:
            return
        attempts = tuple(
            check(self.dice, self.season.sheet(who), "agility", "intercept", USUAL_TARGET)
            for who in self._reaching("intercept", flight.lands)
        )
        if attempts:
            interception = self._best_interceptor(attempts, flight)
            self.events.append(interception)
            self.holder = interception.winner
        if self.holder is None:
            self.holder = None if flight.miss else flight.receiver
            self.loose = None if self.holder else flight.lands
            self.events.append(ev.Landing(flight.lands, self.holder))

    def lapse(self) -> None:
        """Tell of the actions that never got their chance. After a stoppage that goes without content."""
        for who, action in self.unspent.items():
            if action in ("pass", "throw", "shoot"):
                self.events.append(ev.Lapsed(who, action, "no ball"))
            elif action in ("pickup", "intercept") and not self.stoppage:
                self.events.append(ev.Lapsed(who, action, "out of reach"))

    def match(self) -> Match:
        """The match as the round leaves it."""
        return replace(
            self.season.match,
            places=self._places(),
            holder=self.holder,
            loose=self.loose,
            score=self.score,
            stopped=self.stoppage is not None,
        )

    def _dribble(self, move: ev.Move) -> ev.Move:
        last = move.start
        for cell in reach.path(move.start, move.end):
            for block in self._blocks_against(move.who):
                if block.cell == cell:
                    self.unspent.pop(move.who, None)
                    return replace(move, pace="dribble", end=last, blocker=block.who)
            last = cell
        return replace(move, pace="dribble")

    def _fly(self, who: str, action: Action, aim: int) -> ev.Flight | None:
        """Check against 4 + distance. Returns the flight only if the ball comes down in play."""
        origin, play, sheet = self.cell[who], self.plays[who], self.season.sheet(who)
        distance = abs(aim - origin)
        if not self.rules.on_court(aim) or distance > reach.THROW:
            self.events.append(ev.Lapsed(who, action, "too far" if self.rules.on_court(aim) else "off court"))
            return None
        trait = reach.throwing_trait(sheet, play, distance)
        roll = check(
            self.dice, sheet, trait, "pass" if action == "pass" else "shot", reach.target_number(distance)
        )
        flight = ev.Flight(who, action, origin, aim, play.receiver, roll, miss=None, lands=aim)
        if not roll.succeeded:
            flight = self._scatter(flight)
        self.events.append(flight)
        self.holder = None
        if action == "shoot" and roll.succeeded:
            left, right = self.score
            self.score = (left + 1, right) if self.side[who] == LEFT else (left, right + 1)
            self._stop("basket", who)
        elif not self.rules.on_court(flight.lands):
            self._stop("out", who)
        return None if self.stoppage else flight

    def _scatter(self, flight: ev.Flight) -> ev.Flight:
        """A miss lands beside its target: short if the trait die is odd, long if it is even."""
        if flight.aim != flight.origin:
            onward = 1 if flight.aim > flight.origin else -1
        elif self.rules.missed_dunk == "drop":
            return replace(flight, miss="drop")
        else:
            onward = forward(self.side[flight.who])
        if sum(flight.check.faces) % 2:
            return replace(flight, miss="short", lands=flight.aim - onward)
        return replace(flight, miss="long", lands=flight.aim + onward)

    def _best_interceptor(self, attempts: tuple[Check, ...], flight: ev.Flight) -> ev.Interception:
        """Nearest the thrower; then on the trajectory; then the higher result; then a reroll."""
        near, far = sorted((flight.origin, flight.aim))

        def rank(roll: Check) -> tuple[int, bool, int]:
            cell = self.cell[roll.who]
            return abs(cell - flight.origin), not near <= cell <= far, -roll.result

        ranked = sorted((roll for roll in attempts if roll.succeeded), key=rank)
        if len(ranked) < 2:
            return ev.Interception(attempts, ranked[0].who if ranked else None, None)
        best, second = rank(ranked[0]), rank(ranked[1])
        for index, reason in enumerate(ev.TIE_BREAKS):
            if best[index] != second[index]:
                return ev.Interception(attempts, ranked[0].who, reason)
        winner, tries = self._opposed(
            [roll.who for roll in ranked if rank(roll) == best], "agility", "intercept"
        )
        return ev.Interception(attempts, winner, "reroll", tries)

    def _stop(self, cause: Literal["basket", "out"], thrower: str) -> None:
        self.stoppage = ev.Stoppage(cause, 1 - self.side[thrower], self._places(), self.score)
        self.events.append(self.stoppage)

    def _waiting(self, action: Action) -> list[str]:
        return [who for who, unspent in self.unspent.items() if unspent == action]

    def _reaching(self, action: Action, cell: int) -> list[str]:
        """Who can use this action on that cell. It is spent: there is one attempt a round."""
        near = [who for who in self._waiting(action) if reach.within_arm(self.cell[who], cell)]
        for who in near:
            del self.unspent[who]
        return near

    def _holder_to(self, action: Action) -> str | None:
        """The carrier, if they still have this action to take. It is spent."""
        if self.holder is None or self.unspent.get(self.holder) != action:
            return None
        del self.unspent[self.holder]
        return self.holder

    def _blocks_against(self, who: str) -> list[ev.Block]:
        return [block for block in self.blocks if self.side[block.who] != self.side[who]]

    def _opposed(self, rivals: list[str], trait: Trait, purpose: Purpose) -> tuple[str, Tries]:
        return opposed(self.dice, [self.season.sheet(who) for who in rivals], trait, purpose)

    def _places(self) -> tuple[Place, ...]:
        return tuple(replace(place, cell=self.cell[place.who]) for place in self.season.match.places)
