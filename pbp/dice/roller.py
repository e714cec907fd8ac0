"""Rolling an expression, and showing every face.

In the working, `[3, 5]` is a pool, `6!+2` an exploded die, `1->4` a reroll, `~2~` is dropped,
`8*` a success, `1f` a failure and `1=>2` a face that counts as another.
"""

from dataclasses import replace
from typing import NamedTuple

from pbp.dice.expression import (
    ARITHMETIC,
    Bracket,
    Choice,
    Condition,
    Expression,
    Operation,
    Pool,
    Term,
    pools,
)
from pbp.dice.limits import MAX_EXTRA_THROWS
from pbp.dice.rolls import Dice

_FATE_FACES = {1: "-", 2: "0", 3: "+"}
_MARKS = {1: "*", 0: "", -1: "f"}


class RollResult(NamedTuple):
    working: str
    totals: tuple[int, ...]
    """One for each repeat."""
    target: Condition | None

    @property
    def met(self) -> tuple[bool, ...]:
        """Whether each total meets the target; empty if there is none."""
        return tuple(map(self.target.holds, self.totals)) if self.target else ()

    @property
    def summary(self) -> str:
        if not self.target:
            return ", ".join(map(str, self.totals))
        results = zip(self.totals, self.met, strict=True)
        return ", ".join(f"{total} {'success' if met else 'failure'}" for total, met in results)


def roll(expression: Expression, dice: Dice, label: str) -> RollResult:
    """Dice are drawn from `label` left to right, each die with its rerolls and explosions before the next."""
    if expression.one_wild:
        return _trait_dice(expression, dice, label)
    if expression.repeats == 1:
        total, working = _term(expression.term, dice, label)
        return RollResult(working, (total,), expression.target)
    totals, workings = zip(
        *(_term(expression.term, dice, label) for _ in range(expression.repeats)), strict=True
    )
    return RollResult("; ".join(workings), totals, expression.target)


def _trait_dice(expression: Expression, dice: Dice, label: str) -> RollResult:
    """The trait dice, then the wild die. The worst is dropped, and the rest each take the bonus."""
    trait, wild = pools(expression.term)
    rolled = [_pool(pool, dice, label) for pool in (*[trait] * expression.repeats, wild)]
    worst = min(reversed(range(len(rolled))), key=lambda place: rolled[place][0])
    shown = ", ".join(f"~{text}~" if place == worst else text for place, (_, text) in enumerate(rolled))
    del rolled[worst]
    results = [_term(_opened_by(value, expression.term), dice, label) for value, _ in rolled]
    bonus = results[0][1].removeprefix(str(rolled[0][0]))
    return RollResult(f"{{{shown}}}{bonus}", tuple(total for total, _ in results), expression.target)


def _opened_by(value: int, term: Term) -> Term:
    return replace(term, left=_opened_by(value, term.left)) if isinstance(term, Operation) else value


def _term(term: Term, dice: Dice, label: str) -> tuple[int, str]:
    if isinstance(term, Pool):
        return _pool(term, dice, label)
    if isinstance(term, int):
        return term, f"{term}"
    if isinstance(term, Operation):
        left, left_shown = _term(term.left, dice, label)
        right, right_shown = _term(term.right, dice, label)
        return ARITHMETIC[term.sign](left, right), f"{left_shown} {term.sign} {right_shown}"
    if isinstance(term, Choice):
        return _choice(term, dice, label)
    value, shown = _term(term.inner, dice, label)
    return (value, f"({shown})") if isinstance(term, Bracket) else (-value, f"-{shown}")


def _choice(choice: Choice, dice: Dice, label: str) -> tuple[int, str]:
    rolled = [_term(member, dice, label) for member in choice.members]
    values = [value for value, _ in rolled]
    chosen = values.index(max(values) if choice.highest else min(values))
    shown = [text if place == chosen else f"~{text}~" for place, (_, text) in enumerate(rolled)]
    return values[chosen], f"{{{', '.join(shown)}}}"


def _pool(pool: Pool, dice: Dice, label: str) -> tuple[int, str]:
    plain = not (pool.rerolls or pool.explodes or pool.success or pool.fate or pool.least or pool.most)
    if plain and pool.count == 1:
        face = dice.roll(label, pool.sides)
        return face, f"[{face}]"
    sums, scores, shown = [], [], []
    for _ in range(pool.count):
        if plain:
            total = score = dice.roll(label, pool.sides)
            text = str(total)
        else:
            total, score, text = _die(pool, dice, label)
        sums.append(total)
        scores.append(score)
        shown.append(text)
    if pool.keep:
        ranked = sorted(range(pool.count), key=sums.__getitem__, reverse=pool.keep.highest)
        for place in ranked[pool.keep.count :]:
            scores[place] = 0
            shown[place] = f"~{shown[place].rstrip('*f')}~"
    return sum(scores), f"[{', '.join(shown)}]"


def _die(pool: Pool, dice: Dice, label: str) -> tuple[int, int, str]:
    """One die with all its throws: their sum, its score, and how it is shown."""
    total = score = 0
    shown = ""
    for explosions in range(MAX_EXTRA_THROWS + 1):
        face = dice.roll(label, pool.sides)
        if pool.rerolls:
            for _ in range(1 if pool.reroll_once else MAX_EXTRA_THROWS):
                if not pool.is_rerolled(face):
                    break
                shown += f"{face}->"
                face = dice.roll(label, pool.sides)
        total += face
        score += (worth := pool.score(face))
        shown += _FATE_FACES[face] if pool.fate else str(face)
        if worth != face and (pool.least or pool.most):
            shown += f"=>{worth}"
        if pool.success and not pool.scored_whole:
            shown += _MARKS[worth]
        if not pool.explodes or not pool.explodes.holds(face) or explosions == MAX_EXTRA_THROWS:
            break
        shown += "!+"
    if pool.scored_whole:
        score = pool.score(total)
        shown += _MARKS[score]
    return total, score, shown
