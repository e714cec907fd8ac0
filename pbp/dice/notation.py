"""From what a player typed to an `Expression`. docs/notation.md lists the spellings."""

import re
from functools import lru_cache

from pbp.dice.checks import check_dice_count, check_divisor, check_pool
from pbp.dice.comments import AGAINST, COMMENT_MARK, EDGE_WORD, MORE_NOTATION, with_comment, with_edge
from pbp.dice.expression import (
    Bracket,
    Choice,
    Condition,
    Expression,
    Negative,
    Operation,
    Pool,
    Term,
    added,
    digit_dice,
    opening,
    pools,
    trait_roll,
)
from pbp.dice.limits import MAX_DEPTH, MAX_LENGTH, MAX_REPEATS, MAX_TERMS, over_limit
from pbp.dice.limits import DiceError as DiceError
from pbp.dice.modifiers import read_modifiers
from pbp.dice.spelling import DIE, ROLL_START, Scanner, fold, in_brackets, number, pattern, tidy
from pbp.dice.trait import WILD_SIDES
from pbp.messages import _

_OPERAND = rf"(?= *(?:[-+] *)*(?:[0-9]|[({{] *(?:[-+({{0-9]|{DIE})|{DIE}))"
_REPEATS = pattern(rf"([0-9]+)(?: ?x|#| times| раза?){_OPERAND}")
_SIGNS = pattern(rf"((?: *(?:[-+]|plus|minus|плюс|минус))+){_OPERAND}")
_MINUS = pattern("-|minus|минус")
_TIMES = pattern(rf" *([*x/]){_OPERAND}")
_NEGATIVE = pattern(" *-")
_TRAIT = pattern(
    r" *(?:sw? ?[dk]?([0-9]+)(?:w[dk]?([0-9]+))?|1?[dk]([0-9]+)(?:w|!? wild(?: die)?)(?!\w| [dk][0-9]))"
)
_POOL = pattern(r" *(?:([0-9]+) ?)?[dk] ?([0-9]+|%|f)")
_DIGITS = pattern(r" *(?:([0-9]+) ?)?[dk] ?(4{2,4}|6{2,4}|8{2,4})(?![0-9])")
_TRAITS = pattern(r"([0-9]+)(?=s[0-9])")
_NUMBER = pattern(r" *([0-9]+)")
_OPEN = pattern(r" *([({])")
_CLOSE = {"(": pattern(r" *\)"), "{": pattern(r" *\}")}
_COMMA = pattern(" *,")
_CHOOSE = pattern(r"k([hl]?)1?(?![0-9])")
_JOINT = pattern(rf"[,;] *(?={ROLL_START})")
_LABEL = pattern(r" *\[([^\[\]]*)\]")

_TARGET = pattern(rf"(?: *(>=|<=|!=|==|[<>=]) *|,? *{AGAINST}|(t))(-?[0-9]+)")
_LATE_REPEATS = pattern(r",? +(?:([0-9]+) (?:times|раза?)|twice|дважды|два раза)\b")
_EDGE_ON_DIE = pattern(rf"(?: (?=\w+ ?[-+] ?[0-9d]))?{EDGE_WORD}")


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    return _parse(text, typed=True)


@lru_cache(maxsize=256)
def parse_canonical(text: str) -> Expression:
    """The inverse of `str`, for what is stored or proven. There `1d66` has 66 sides, and `d66` two digits."""
    return _parse(text, typed=False)


def split_list(text: str) -> list[str]:
    """The rolls of `1d20+5; 1d8+3`. Within a comment only a semicolon starts another."""
    folded, rolls, start = fold(text[: MAX_LENGTH + 1]), [], 0
    for joint in _JOINT.finditer(folded):
        before = folded[start : joint.start()]
        if joint[0][0] == ";" or not (in_brackets(before) or COMMENT_MARK.search(before)):
            rolls.append(text[start : joint.start()])
            start = joint.end()
    return [*rolls, text[start:]] if len(text) <= MAX_LENGTH else [text]


def _parse(text: str, *, typed: bool) -> Expression:
    _check_length(text)
    expression = _Parser(" ".join(tidy(text).split()), typed).expression()
    if not 1 <= expression.repeats <= MAX_REPEATS:
        raise DiceError(
            _("The limits are 1 to {most} repeats. Ask for a number within them.", most=MAX_REPEATS)
        )
    check_dice_count(expression.dice_count)
    if typed:  # The canonical form can be the larger one, and `verify` has to parse it again.
        parse_canonical(str(expression))
    return expression


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise over_limit(_("characters for a roll's length"), MAX_LENGTH)


class _Parser(Scanner):
    def __init__(self, written: str, typed: bool) -> None:
        super().__init__(written)
        self._typed = typed
        self._terms = 0
        self._summing = False
        self._labels: list[str] = []

    def expression(self) -> Expression:
        if not self.text:
            check_dice_count(0)
        traits = self.take(_TRAITS)
        repeats = traits or self.take(_REPEATS)
        term = self._sum(0)
        repeats = repeats or self.take(_LATE_REPEATS)
        target = None
        if found := self.take(_TARGET):
            target = Condition((found[1] or ">=").replace("==", "="), number(found[3]))
            if found[2]:  # In `s8t6+2` the bonus belongs to the roll.
                term = self._more_terms(term, 0)
        count = number(repeats[1] or "2") if repeats else 1
        if traits and not (isinstance(opening(term), Choice) and len(list(pools(term))) == 2):
            raise DiceError(
                _("Only numbers can be added to trait dice that share a wild die. Write it like 2s10+1.")
            )
        return with_comment(
            self, Expression(term, target, count, one_wild=bool(traits) and count > 1), self._labels
        )

    def _sum(self, depth: int) -> Term:
        if depth > MAX_DEPTH:
            raise over_limit(_("brackets in depth"), MAX_DEPTH)
        signs = self.take(_SIGNS)
        term = self._product(depth)
        return self._more_terms(Negative(term) if signs and _is_minus(signs) else term, depth)

    def _more_terms(self, term: Term, depth: int) -> Term:
        while signs := self.take(_SIGNS):
            term = Operation(term, "-" if _is_minus(signs) else "+", self._product(depth))
        return term

    def _product(self, depth: int) -> Term:
        term = self._labelled(depth)
        while found := self.take(_TIMES):
            right = Negative(self._labelled(depth)) if self.take(_NEGATIVE) else self._labelled(depth)
            if found[1] == "/":
                check_divisor(right)
            term = Operation(term, found[1].replace("x", "*"), right)
        return term

    def _count_terms(self, more: int) -> None:
        self._terms += more
        if self._terms > MAX_TERMS:
            raise over_limit(_("numbers and dice groups"), MAX_TERMS)

    def _labelled(self, depth: int) -> Term:
        self._count_terms(1)
        term = self._atom(depth)
        if (label := self.peek(_LABEL)) and not MORE_NOTATION.search(label[1]):
            self._labels.append(self.written[label.start(1) : label.end(1)])
            self.at = label.end()
        return term

    def _atom(self, depth: int) -> Term:
        if found := self.take(_TRAIT):
            trait = trait_roll(int(found[1] or found[3]), int(found[2] or WILD_SIDES))
            for pool in pools(trait):
                check_pool(pool)
            return trait
        if (found := self.peek(_DIGITS)) and (self._typed or not found[1]):
            self.at, count = found.end(), int(found[1] or 1)
            check_dice_count(count)
            self._count_terms(count - 1)
            self._summing = True
            return digit_dice(found[2]) if count == 1 else Bracket(added([digit_dice(found[2])] * count))
        if found := self.take(_POOL):
            sides = {"%": 100, "f": 3}.get(found[2]) or int(found[2])
            pool = Pool(int(found[1] or 1), sides, fate=found[2] == "f")
            pool = read_modifiers(self, pool, may_count=not self._summing)
            check_pool(pool)
            self._summing = self._summing or not pool.success
            edge = self.take(_EDGE_ON_DIE)
            return with_edge(pool, good=bool(edge["good"])) if edge else pool
        if found := self.take(_NUMBER):
            return number(found[1])
        if found := self.take(_OPEN):
            return self._bracket(found[1], depth + 1)
        raise self.stuck()

    def _bracket(self, opening: str, depth: int) -> Term:
        members = [self._sum(depth)]
        while self.take(_COMMA):
            members.append(self._sum(depth))
        if not self.take(_CLOSE[opening]):
            raise self.stuck()
        if len(members) == 1:
            return Bracket(members[0])
        if found := self.take(_CHOOSE):
            return Choice(tuple(members), highest=found[1] != "l")
        raise DiceError(_("A list of rolls keeps exactly one of them. End it with kh1 or kl1."))


def _is_minus(signs: re.Match[str]) -> bool:
    return len(_MINUS.findall(signs[1])) % 2 == 1
