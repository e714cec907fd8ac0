"""How a roll was understood, in words, wherever another roller would read its spelling otherwise."""

from collections.abc import Iterator

from pbp.dice.expression import Choice, Condition, Digits, Expression, Pool, parts, pools
from pbp.messages import Joined, Message, _


def in_words(expression: Expression) -> Joined:
    """Empty for a roll that everyone reads alike."""
    said = {str(message): message for message in _readings(expression)}
    return Joined(tuple(said.values()), "; ")


def _readings(expression: Expression) -> Iterator[Message]:
    if expression.one_wild:
        yield _("trait dice with one wild die, and the worst is dropped")
    elif expression.repeats > 1:
        yield _("separate rolls")
    for part in parts(expression.term):
        if isinstance(part, Digits):
            yield _("tens and units") if len(part.spelling) == 2 else _("a die for each digit")
        elif isinstance(part, Pool):
            yield from _of_pool(part)
    summed = any(pool.kept > 1 or pool.explodes for pool in pools(expression.term))
    plain = not any(
        isinstance(part, Choice) or (isinstance(part, Pool) and part.success)
        for part in parts(expression.term)
    )
    if expression.target and summed and plain:
        yield _("the total against {number}", number=expression.target.number)


def _of_pool(pool: Pool) -> Iterator[Message]:
    for condition in pool.rerolls:
        faces = _faces(condition)
        yield (
            _("rerolls {faces} once", faces=faces)
            if pool.reroll_once
            else _("rerolls {faces} until it is gone", faces=faces)
        )
    if pool.explodes and pool.explodes != Condition("=", pool.sides):
        yield _("explodes on {faces}", faces=_faces(pool.explodes))
    if pool.least:
        yield _("each die counts as at least {number}", number=pool.least)
    if pool.most:
        yield _("each die counts as at most {number}", number=pool.most)
    if pool.keep and pool.explodes:
        yield _("extra throws belong to their die")
    if pool.success:
        yield _("counts the dice that show {faces}", faces=_faces(pool.success))
    if pool.failure:
        yield _("each {faces} takes one away", faces=_faces(pool.failure))


def _faces(condition: Condition) -> Message | str:
    sign, number = condition.sign, condition.number
    if sign in (">", ">="):
        return _("{number} or more", number=number + (sign == ">"))
    if sign in ("<", "<="):
        return _("{number} or less", number=number - (sign == "<"))
    return str(condition)
