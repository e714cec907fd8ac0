"""A roll as a tree. `str` of any part is its canonical spelling."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from pbp.dice.trait import WILD_SIDES

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Condition:
    sign: str
    number: int

    def holds(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def __str__(self) -> str:
        return f"{self.sign.removeprefix('=')}{self.number}"


@dataclass(frozen=True)
class Keep:
    count: int
    highest: bool

    def __str__(self) -> str:
        return f"k{'h' if self.highest else 'l'}{self.count}"


@dataclass(frozen=True)
class Pool:
    """Like dice. Each throw is rerolled, then each die explodes whole, then some are kept and scored."""

    count: int
    sides: int
    fate: bool = False
    """Three sides, worth -1, 0 and 1."""
    rerolls: tuple[Condition, ...] = ()
    reroll_once: bool = False
    explodes: Condition | None = None
    keep: Keep | None = None
    success: Condition | None = None
    """If set, the pool is worth its successes less its failures, and not its sum."""
    failure: Condition | None = None
    scored_whole: bool = False
    """An exploded die is one success at most, judged by its sum."""
    least: int | None = None
    most: int | None = None
    """A face below `least`, or above `most`, counts as that number."""

    @property
    def kept(self) -> int:
        return self.keep.count if self.keep else self.count

    def is_rerolled(self, face: int) -> bool:
        return any(condition.holds(face) for condition in self.rerolls)

    def score(self, value: int) -> int:
        """What a throw, or a die that is scored whole, adds to the total."""
        if self.least or self.most:
            return min(max(value, self.least or value), self.most or self.sides)
        if self.success is None:
            return value - 2 if self.fate else value
        return self.success.holds(value) - (self.failure is not None and self.failure.holds(value))

    def __str__(self) -> str:
        text = f"{self.count}d{'F' if self.fate else self.sides}"
        text += "".join(f"{'ro' if self.reroll_once else 'rr'}{condition}" for condition in self.rerolls)
        if self.explodes:
            text += "!!" if self.scored_whole else "!"
            text += "" if self.explodes == Condition("=", self.sides) else str(self.explodes)
        text += (f"mi{self.least}" if self.least else "") + (f"ma{self.most}" if self.most else "")
        text += str(self.keep or "")
        text += f"cs{self.success.sign}{self.success.number}" if self.success else ""
        return text + (f"f{self.failure}" if self.failure else "")


@dataclass(frozen=True)
class Choice:
    """The highest or the lowest of several rolls. The trait roll is one."""

    members: tuple["Term", ...]
    highest: bool = True

    def trait_sides(self) -> tuple[int, int] | None:
        """The sides of the trait die and the wild die, if this is a trait roll."""
        match self.members:
            case (Pool(sides=sides), Pool(sides=wild)) if self == trait_roll(sides, wild):
                return sides, wild
        return None

    def __str__(self) -> str:
        if trait := self.trait_sides():
            return f"s{trait[0]}" if trait[1] == WILD_SIDES else f"s{trait[0]}w{trait[1]}"
        return f"{{{','.join(map(str, self.members))}}}{Keep(1, self.highest)}"


def trait_roll(sides: int, wild: int) -> Choice:
    return Choice(tuple(Pool(1, each, explodes=Condition("=", each)) for each in (sides, wild)))


@dataclass(frozen=True)
class Bracket:
    inner: "Term"

    def __str__(self) -> str:
        return f"({self.inner})"


@dataclass(frozen=True)
class Digits(Bracket):
    """`d66`: one die for the tens and one for the units. It alone is spelled with no count."""

    spelling: str

    def __str__(self) -> str:
        return f"d{self.spelling}"


def digit_dice(spelling: str) -> Digits:
    die = Pool(1, int(spelling[0]))
    places = [Operation(die, "*", 10**power) for power in range(len(spelling) - 1, 0, -1)]
    return Digits(added([*places, die]), spelling)


@dataclass(frozen=True)
class Negative:
    inner: "Term"

    def __str__(self) -> str:
        return f"-{self.inner}"


@dataclass(frozen=True)
class Operation:
    left: "Term"
    sign: str
    right: "Term"

    def __str__(self) -> str:
        return f"{self.left}{self.sign}{self.right}"


Term = int | Pool | Choice | Bracket | Negative | Operation


def added(terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: Operation(left, "+", right), terms)


def parts(term: Term) -> Iterator[Term]:
    """The term and all that it holds, left to right."""
    yield term
    match term:
        case Choice(members):
            for member in members:
                yield from parts(member)
        case Bracket(inner) | Negative(inner):
            yield from parts(inner)
        case Operation(left, _, right):
            yield from parts(left)
            yield from parts(right)


def pools(term: Term) -> Iterator[Pool]:
    return (part for part in parts(term) if isinstance(part, Pool))


def opening(term: Term) -> Term:
    """What a sum or a product starts with."""
    return opening(term.left) if isinstance(term, Operation) else term


@dataclass(frozen=True)
class Expression:
    term: Term
    target: Condition | None = None
    repeats: int = 1
    comment: str = ""
    one_wild: bool = False
    """`2s10`: the repeats of a trait roll share one wild die, which stands in for the worst of them."""

    @property
    def dice_count(self) -> int:
        return self.repeats * sum(pool.count for pool in pools(self.term))

    def __str__(self) -> str:
        text = (
            str(self.term)
            if self.repeats == 1
            else f"{self.repeats}{'' if self.one_wild else 'x '}{self.term}"
        )
        return f"{text} {self.target.sign} {self.target.number}" if self.target else text
