"""Reading what follows `4d6`: rerolls, explosions, keeping and counting."""

import re
from dataclasses import replace

from pbp.dice.expression import Condition, Keep, Pool
from pbp.dice.spelling import Scanner, number, pattern

_FACES = r"(?:(?P<sign>>=|<=|[<>=])?(?P<face>[0-9]+))"
# A space may come before a modifier only where no word or second die could be meant.
_REROLL = pattern(rf"(?: +(?=r[<>=]|r[ro][<>=0-9]))?r(?P<kind>[ro]?){_FACES}?")
_EXPLODE = pattern(rf"(?P<kind>!!?|e|x(?! *[0-9({{]| *[dks][0-9])){_FACES}?")
_KEEP = pattern(
    r"(?: +(?=[kdp][hl][0-9]*\b))?"
    r"(?P<verb>k(?![<>=])|[dp](?=[hl])|d(?=[0-9]))(?P<end>[hl]?)(?P<count>[0-9]*)"
)
_KEEP_IN_WORDS = pattern(
    r",? +(?P<verb>k(?=eep)|d(?=rop))(?:eep|rop)(?:p?ing)? (?:the )?"
    r"(?P<end>highest|lowest|best|worst)\b(?: (?P<count>[0-9]+)\b)?(?! (?:two|three|four|five)\b)"
)
_BEST = pattern(r"(?P<end>[bhwl])(?P<count>[0-9]+)")
_BOUND = pattern(r" ?(?P<end>mi|ma)[nx]?(?P<face>[1-9][0-9]*)")
_SUCCESS = pattern(rf" *cs{_FACES}")
_BARE_SUCCESS = pattern(rf"(?=[<>=]){_FACES}")
_FAILURE = pattern(rf"d?f{_FACES}")
# Dice Maiden's. Its `e6` and `r2` act once, unlike the same letters with no space, so they are not read.
_MAIDEN = pattern(
    r"(?: +(?=[fk])| *(?=[it]))(?P<kind>ie|ir|[tfk])"
    r"(?:(?P<face>[1-9][0-9]*)(?![0-9])|(?<=ie)(?= *(?:$|[-+*/#)]|[a-z]{1,2}[0-9])))"
)


def read_modifiers(scanner: Scanner, pool: Pool, *, may_count: bool) -> Pool:
    """`pool` with its modifiers, in any order. `may_count`: a bare `>=8` can mean counting successes."""
    start = scanner.at
    while modified := (
        # After `!`, which Dice Maiden lacks, `t6` is Savage Worlds' target for the total.
        _maiden(scanner, pool, may_count and "!" not in scanner.text[start : scanner.at])
        or _bound(scanner, pool)
        or _reroll(scanner, pool)
        or _explode(scanner, pool)
        or _keep(scanner, pool)
        or _count(scanner, pool, may_count)
    ):
        pool = modified
    scored_whole = bool(pool.success and pool.explodes and (pool.scored_whole or pool.keep))
    return replace(pool, scored_whole=scored_whole)


def _condition(found: re.Match[str], default: int = 1) -> Condition:
    return Condition(found["sign"] or "=", number(found["face"]) if found["face"] else default)


def _parts_faces(condition: Condition, pool: Pool) -> bool:
    """Whether some faces meet it and some don't. If not, it can only be meant for the total."""
    faces = (1, min(max(condition.number, 1), pool.sides), pool.sides)
    return len({condition.holds(face) for face in faces}) == 2


def _maiden(scanner: Scanner, pool: Pool, may_count: bool) -> Pool | None:
    if not (found := scanner.peek(_MAIDEN)):
        return None
    kind, face = found["kind"], number(found["face"]) if found["face"] else pool.sides
    at_most = Condition("=" if face == 1 else "<=", face)
    at_least = Condition(">=", face)
    # A Russian «к3» is a second die.
    latin = scanner.written[found.start("kind")].isascii()
    if kind == "ie" and not pool.explodes:
        pool = replace(pool, explodes=Condition("=", face) if face == pool.sides else at_least)
    elif kind == "ir" and not pool.rerolls:
        pool = replace(pool, rerolls=(at_most,))
    elif kind == "k" and not pool.keep and latin and face < pool.count:
        pool = replace(pool, keep=Keep(face, True))
    elif kind == "f" and not pool.failure:
        pool = replace(pool, failure=at_most)
    elif kind == "t" and not pool.success and may_count and pool.kept > 1 and _parts_faces(at_least, pool):
        pool = replace(pool, success=at_least)
    else:
        return None
    scanner.at = found.end()
    return pool


def _reroll(scanner: Scanner, pool: Pool) -> Pool | None:
    found = scanner.peek(_REROLL)
    if not found or (pool.rerolls and pool.reroll_once != (found["kind"] == "o")):
        return None
    scanner.at = found.end()
    return replace(pool, rerolls=(*pool.rerolls, _condition(found)), reroll_once=found["kind"] == "o")


def _explode(scanner: Scanner, pool: Pool) -> Pool | None:
    if pool.explodes or not (found := scanner.take(_EXPLODE)):
        return None
    faces = _condition(found, pool.sides)
    if found["sign"] and not _parts_faces(faces, pool) and faces.number >= pool.sides:
        scanner.at = found.end("kind")
        faces = Condition("=", pool.sides)
    return replace(pool, explodes=faces, scored_whole=found["kind"] == "!!")


def _bound(scanner: Scanner, pool: Pool) -> Pool | None:
    found = scanner.peek(_BOUND)
    if not found or (pool.least if found["end"] == "mi" else pool.most):
        return None
    scanner.at, face = found.end(), number(found["face"])
    return replace(pool, least=face) if found["end"] == "mi" else replace(pool, most=face)


def _keep(scanner: Scanner, pool: Pool) -> Pool | None:
    if not pool.keep and (best := scanner.take(_BEST)):
        return replace(pool, keep=Keep(number(best["count"]), best["end"] in "bh"))
    if pool.keep or not (found := scanner.take(_KEEP) or scanner.take(_KEEP_IN_WORDS)):
        return None
    count = number(found["count"] or "1")
    if found["verb"] == "k":
        return replace(pool, keep=Keep(count, found["end"] not in ("l", "lowest", "worst")))
    return replace(pool, keep=Keep(pool.count - count, found["end"] not in ("h", "highest", "best")))


def _count(scanner: Scanner, pool: Pool, may_count: bool) -> Pool | None:
    if not pool.failure and (found := scanner.take(_FAILURE)):
        return replace(pool, failure=_condition(found))
    if pool.success:
        return None
    if found := scanner.take(_SUCCESS):
        return replace(pool, success=_condition(found))
    found = scanner.peek(_BARE_SUCCESS)
    if found and may_count and pool.kept > 1 and not pool.fate and _parts_faces(_condition(found), pool):
        scanner.at = found.end()
        return replace(pool, success=_condition(found))
    return None
