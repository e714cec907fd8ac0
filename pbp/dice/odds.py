"""Exact chances, through icepool.

An exploding die has no highest total. Its spread is exact below a horizon, and all that lies beyond
is gathered on the horizon itself.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pbp.dice.expression import ARITHMETIC, Bracket, Choice, Expression, Negative, Operation, Pool, Term
from pbp.dice.limits import DiceError
from pbp.dice.trait import trait_mean
from pbp.messages import _

MAX_STEPS = 1_500_000
"""A step is about one pair of outcomes combined."""
MAX_TAIL = Fraction(1, 10_000)
_STEPS_PER_OUTCOME = 20
_MAX_BITS = 8_000

Die = Any
"""An `icepool.Die` of whole numbers; icepool ships no types."""


@dataclass(frozen=True)
class Odds:
    """Of one repeat."""

    outcomes: dict[int, Fraction]
    """From the lowest total up."""
    mean: Fraction
    mean_is_exact: bool
    """If not, it is a lower bound that takes the tail at its least."""
    chance: Fraction | None
    """Of meeting the target."""
    tail: Fraction
    """The chance of a total above those listed."""


@dataclass(frozen=True)
class _Spread:
    die: Die
    horizon: int | None = None
    known_mean: Fraction | None = None

    @property
    def mean(self) -> Fraction | None:
        return Fraction(self.die.mean()) if self.horizon is None else self.known_mean

    @property
    def low(self) -> int:
        return int(self.die.min_outcome())

    @property
    def high(self) -> int:
        return int(self.die.max_outcome())


def odds(expression: Expression) -> Odds:
    if expression.one_wild:
        raise DiceError(
            _("Trait dice that share a wild die have no one set of odds. Ask about one, like s10.")
        )
    target = expression.target
    reckoner = _Reckoner()
    while True:
        spread = reckoner.spread(expression.term)
        tail = Fraction(0) if spread.horizon is None else spread.die.probability(">=", spread.horizon)
        if spread.horizon is None or (tail <= MAX_TAIL and (not target or target.number < spread.horizon)):
            break
        reckoner.depth += 1 + reckoner.depth // 3
    chances = dict(zip(spread.die.outcomes(), spread.die.probabilities(), strict=True))
    return Odds(
        {total: chance for total, chance in chances.items() if total != spread.horizon},
        Fraction(spread.die.mean()) if spread.mean is None else spread.mean,
        spread.mean is not None or not tail,
        sum((chances[total] for total in filter(target.holds, chances)), Fraction()) if target else None,
        tail,
    )


def sum_chance(count: int, sides: int, at_least: int) -> Fraction:
    """The chance that `count` plain dice add up to `at_least` or more."""
    return Fraction((count @ _icepool().d(sides)).probability(">=", at_least))


def _icepool() -> Any:
    import icepool  # type: ignore[import-untyped,unused-ignore]

    return icepool


def _unbounded() -> DiceError:
    return DiceError(
        _("Exact odds need every explosion to raise the total. Ask about the exploding dice alone.")
    )


def _cut(die: Die, horizon: int | None, mean: Fraction | None = None) -> _Spread:
    return _Spread(die if horizon is None else die.clip(None, horizon), horizon, mean)


class _Reckoner:
    """Pays for each piece of work before doing it."""

    def __init__(self) -> None:
        self.depth = 1
        """How many explosions of one die are followed."""
        self._steps = 0

    def _pay(self, steps: int, outcomes: int, bits: int = 0) -> None:
        self._steps += (steps + outcomes * _STEPS_PER_OUTCOME) * (1 + bits // 500)
        if self._steps > MAX_STEPS or bits > _MAX_BITS:
            raise DiceError(
                _(
                    "These odds take too long to work out: the limit is {most} steps. Use fewer dice or "
                    "sides.",
                    most=MAX_STEPS,
                )
            )

    def spread(self, term: Term) -> _Spread:
        match term:
            case int():
                return _Spread(_icepool().Die([term]))
            case Pool():
                return self._pool(term)
            case Choice():
                return self._choice(term)
            case Bracket(inner):
                return self.spread(inner)
            case Negative(inner):
                return self.spread(Operation(0, "-", inner))
            case Operation(left, sign, right):
                return self._operation(self.spread(left), sign, self.spread(right))

    def _operation(self, left: _Spread, sign: str, right: _Spread) -> _Spread:
        horizon = _horizon(left, sign, right)
        pairs = len(left.die) * len(right.die)
        widest = pairs if sign == "*" else abs(left.high - left.low) + abs(right.high - right.low) + 1
        self._pay(pairs, min(pairs, widest), _bits(left.die) + _bits(right.die))
        mean = None
        if horizon is not None and sign != "/" and left.mean is not None and right.mean is not None:
            mean = {"+": left.mean + right.mean, "-": left.mean - right.mean}.get(
                sign, left.mean * right.mean
            )
        return _cut(ARITHMETIC[sign](left.die, right.die), horizon, mean)

    def _choice(self, choice: Choice) -> _Spread:
        members = [self.spread(member) for member in choice.members]
        dice = [member.die for member in members]
        self._pay(0, len(dice) * sum(map(len, dice)), sum(map(_bits, dice)))
        mean = None
        if trait := choice.trait_sides():
            self._pay(0, trait[0] * trait[1])
            mean = trait_mean(*trait)
        die = _icepool().highest(dice) if choice.highest else _icepool().lowest(dice)
        horizon = min((member.horizon for member in members if member.horizon is not None), default=None)
        return _cut(die, horizon, mean)

    def _pool(self, pool: Pool) -> _Spread:
        one = self._die(pool)
        if pool.keep and pool.kept < pool.count:
            return self._kept(pool, one)
        if pool.scored_whole:
            one = _Spread(one.die.map(pool.score))
        total = one
        for digit in f"{pool.count:b}"[1:]:
            total = self._operation(total, "+", total)
            if digit == "1":
                total = self._operation(total, "+", one)
        return total

    def _die(self, pool: Pool) -> _Spread:
        """One die's score; or its sum, if that is needed to keep or to score it."""
        self._pay(0, pool.sides * (1 + len(pool.rerolls)))
        throw = _icepool().Die(range(1, pool.sides + 1))
        # Rerolling every face once changes no chance, and icepool divides by zero over it.
        if pool.rerolls and not all(map(pool.is_rerolled, throw.outcomes())):
            throw = throw.reroll(pool.is_rerolled, star=False, depth=1 if pool.reroll_once else "inf")
        by_sum = pool.scored_whole or (pool.success and pool.kept < pool.count)
        worth = {face: face if by_sum else pool.score(face) for face in throw.outcomes()}
        if not pool.explodes:
            return _Spread(throw.map(worth))
        exploding = set(filter(pool.explodes.holds, worth))
        step = min(worth[face] for face in exploding)
        if step < 1:
            raise _unbounded()
        depth = self.depth
        if pool.scored_whole:
            # Past the highest number named, every sum scores alike.
            named = max(condition.number for condition in (pool.success, pool.failure) if condition)
            depth = named // step + 1
        outcomes = (depth + 1) * max(worth.values())
        self._pay(
            len(exploding) * depth * outcomes, depth * (outcomes + pool.sides), _bits(throw) * (depth + 1)
        )
        die = throw.map(worth)
        for _explosion in range(depth):
            again = {face: die + worth[face] for face in exploding}
            die = throw.map(worth | again)
        stops = 1 - sum(map(throw.probability, exploding))
        horizon = (depth + 1) * step + min(0, *worth.values())
        return _cut(die, horizon, Fraction(throw.map(worth).mean()) / stops)

    def _kept(self, pool: Pool, one: _Spread) -> _Spread:
        assert pool.keep
        count, kept, faces = pool.count, pool.kept, len(one.die)
        bits = _bits(one.die) * count
        scores = {value: pool.score(value) for value in one.die.outcomes()} if pool.success else None
        if kept == 1:
            self._pay(0, faces, bits)
            die = one.die.highest(count) if pool.keep.highest else one.die.lowest(count)
            die = die.map(scores) if scores else die
        else:
            totals = kept * (one.high - one.low) + 1
            # icepool goes one call deeper for each face, so the cube also keeps it off the stack's limit.
            self._pay(faces * kept * (totals * kept // 4 + count * 10) + faces**3 // 20, totals, bits)
            die = one.die.pool(count)[slice(-kept, None) if pool.keep.highest else slice(kept)].sum(scores)
        return _cut(die, None if scores or one.horizon is None else one.horizon + (kept - 1) * one.low)


def _bits(die: Die) -> int:
    return int(die.denominator().bit_length())


def _horizon(left: _Spread, sign: str, right: _Spread) -> int | None:
    """The least that the result can be when either side is past its own horizon."""
    least = []
    for near, other in ((left, right), (right, left)):
        if near.horizon is None:
            continue
        if (near is not left and sign in "-/") or (sign in "*/" and other.low < 1):
            raise _unbounded()
        least += [ARITHMETIC[sign](near.horizon, value) for value in (other.low, other.high)]
    return min(least, default=None)
