"""What is refused before any die is thrown, so that a roll that parses always has a result."""

from collections.abc import Callable
from itertools import pairwise

from pbp.dice.expression import ARITHMETIC, Bracket, Choice, Negative, Operation, Pool, Term
from pbp.dice.limits import MAX_DICE, MAX_EXTRA_THROWS, MAX_NUMBER, DiceError, over_limit
from pbp.messages import _


def check_dice_count(count: int) -> None:
    if count > MAX_DICE:
        raise over_limit(_("dice in a roll"), MAX_DICE)
    if count < 1:
        raise DiceError(
            _(
                "There are no dice to roll: the limits are 1 to {most} dice. Write it like 2d6+1.",
                most=MAX_DICE,
            )
        )


def check_pool(pool: Pool) -> None:
    check_dice_count(pool.count)
    if not 1 <= pool.sides <= MAX_NUMBER:
        raise DiceError(_("No such die: the limits are 1 to {most} sides. Choose another.", most=MAX_NUMBER))
    if not 1 <= pool.kept <= pool.count:
        raise DiceError(_("Keep at least 1 die and at most the {count} rolled.", count=pool.count))
    if pool.fate and (pool.rerolls or pool.explodes or pool.success):
        raise DiceError(_("Fate dice can only be kept or dropped. Remove the other modifiers."))
    if pool.failure and not pool.success:
        raise DiceError(_("Failures are only taken from successes. Write it like 5d10cs>=8f1."))
    if (pool.least or pool.most) and (pool.fate or pool.explodes or pool.success):
        raise DiceError(_("A least or a most suits only plain dice that are added up. Write it like 8d6mi2."))
    if not (pool.least or 1) <= (pool.most or pool.sides) <= pool.sides:
        raise DiceError(_("The least and the most must be faces of the die. Write it like 8d6mi2."))
    _check_that_it_ends(pool)


def _check_that_it_ends(pool: Pool) -> None:
    def stands(face: int) -> bool:
        return pool.reroll_once or not pool.is_rerolled(face)

    standing = _faces(pool, stands)
    explodes = pool.explodes
    exploding = _faces(pool, lambda face: stands(face) and explodes.holds(face)) if explodes else 0
    if 4 * standing < pool.sides or 4 * exploding > 3 * standing:
        raise DiceError(
            _(
                "This die might never stop: the limit is 3 faces in 4 that explode or are rerolled. Name "
                "fewer."
            )
        )
    if (explodes and not exploding) or (pool.rerolls and not _faces(pool, pool.is_rerolled)):
        raise DiceError(
            _("The die never shows the face that should explode or be rerolled. Name one that it has.")
        )


def _faces(pool: Pool, test: Callable[[int], bool]) -> int:
    """How many faces pass. Only at a condition's number can the answer change, so few are tried."""
    numbers = [condition.number for condition in (*pool.rerolls, pool.explodes) if condition]
    edges = {edge for number in numbers for edge in (number, number + 1) if 1 < edge <= pool.sides}
    return sum(end - start for start, end in pairwise([1, *sorted(edges), pool.sides + 1]) if test(start))


def check_divisor(divisor: Term) -> None:
    low, high = _bounds(divisor)
    if low <= 0 <= high:
        raise DiceError(_("This could divide by zero. Divide by something that is always above zero."))


def _bounds(term: Term) -> tuple[int, int]:
    match term:
        case int():
            return term, term
        case Pool():
            throws = term.kept * (1 + MAX_EXTRA_THROWS if term.explodes else 1)
            return (-throws, throws) if term.fate or term.success else (term.kept, throws * term.sides)
        case Choice(members, highest):
            lows, highs = zip(*map(_bounds, members), strict=True)
            return (max(lows), max(highs)) if highest else (min(lows), min(highs))
        case Bracket(inner):
            return _bounds(inner)
        case Negative(inner):
            low, high = _bounds(inner)
            return -high, -low
        case Operation(left, sign, right):
            lefts, rights = _bounds(left), _bounds(right)
            corners = [ARITHMETIC[sign](a, b) for a in lefts for b in rights]
            return min(corners), max(corners)
