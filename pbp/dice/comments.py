"""The words after a roll: a comment, advantage, a target, or more of the roll that we cannot read."""

from dataclasses import replace

from pbp.dice.expression import Condition, Expression, Keep, Operation, Pool, Term
from pbp.dice.limits import DiceError
from pbp.dice.spelling import DIE, Scanner, number, pattern
from pbp.messages import _

AGAINST = r"(?:(?:vs\.?|versus|against|tn|dc|ac|target|против|сл|сложност[ьи]|кд|кс|цч):? *){1,2}"
_LATE_TARGET = pattern(rf"\b{AGAINST}([0-9]+)[.)]?$")
COMMENT_MARK = pattern(r"#|//|№")
_COMMENT_START = pattern(r"$|[.,;:]? *$|(?:[.,;:]| +-)? +(?![-+*/<>=!%0-9)}])")
EDGE_WORD = r"(?:(?P<good>adv(?:antage)?|преимуществом?)|dis(?:adv(?:antage)?)?|помех(?:а|ой))\b"
_EDGE = pattern(rf"(?:^\W*|\b(?:with|at|с) ){EDGE_WORD}")
_EITHER_EDGE = pattern(rf"\b{EDGE_WORD}")
MORE_NOTATION = pattern(
    rf"(?<!\w){DIE}|(?<!\w)(?:[-+*x]|(?:[+*]|plus|minus|плюс|минус) )[0-9]|[<>]=? ?[0-9]"
    r"|\b(?:add(?:ing)?|subtract(?:ing)?|bonus|modifier|penalty|(?:прибав|добав|отним|вычит|бонус|штраф"
    r"|модификатор)\w*) (?:of |в )?[0-9]"
    r"|\b(?:t|ie|ir)[0-9]+\b|^(?:s|nr|ul)$|^(?:i?e(?: *$| [-+a-z][0-9])|[bdefikrt][a-z]?[0-9]+\b)"
    r"|^\W*(?:(?:[kdp][hl]|r[roa]?|mi|min|ma|max|e|cs)[<>=]*[0-9]|(?:plus|minus|плюс|минус|times)\b"
    r"|(?:keep|drop)\w* (?:the )?(?:[0-9]|high|low|best|worst|top|two|three)|re-?roll\w* (?:[0-9]|ones)"
    r"|exploding|со взрыв|с переброс|(?:оставл|отбрас|убира)\w* (?:\w+ )?(?:наи|лучш|худш|меньш|больш)"
    r"|умнож|(?:три|четыре|пять|шесть) раза?\b|трижды|(?:two|three|four|five|six) times)"
)
_RESULT = r"(?:it|that|this|them|(?:the|my|that) (?:result|total|roll|sum|damage|number|dice))"
CHANGES_RESULT = pattern(
    rf"\b(?:(?:doubl|tripl|trebl|quadrupl|halv|squar|divid)(?:e|ing)|multiply(?:ing)?|re-?roll(?:ing)?|maximi[sz]e)"
    rf" (?:{_RESULT}|by)\b|\b(?:doubled|tripled|halved|squared|(?:multiplied|divided) by)\b"
    r"|\b(?:re-?roll(?:ing)?|перебрасыва\w+|переброшу) (?:any |all |the |все )?"
    r"(?:[0-9]|ones|twos|единиц|двойк)"
    r"|\b(?:and|then) (?:double|triple|halve|(?:tak|us)e half)\W*$"
    rf"|\b(?:half(?: of)?|twice) {_RESULT}\b|\b(?:add|subtract)(?:ing)? (?:my|half|one|two|three|four|five)\b"
    r"|\b(?:tak|keep|us)\w* the (?:high|low|bett|best|wors)\w*(?: one| roll| result| of\b.*)?\W*$"
    r"|\b(?:удв[оа]|утр[оа])(?:и(?:ть|м|ваю|вая)|ю)\b|\b(?:умнож|помнож)\w* (?:\w+ )?(?:на|в)"
    r"|\b(?:по|раз)?дел(?:ю|им|ить) (?:\w+ )?(?:на (?:[0-9]|дв|тр)|пополам|надвое)"
    r"|\b(?:результат|итог|сумм|урон)\w* (?:вдвое|втрое|пополам)|\b(?:прибав|вычита|вычт)\w+"
    r"|\bберу (?:наи)?(?:лучш|худш|больш|меньш)(?:ий|ее)(?: результат)?\W*$"
)
"""Arithmetic in words. To roll without it would give a wrong number."""
IN_SECRET = r"secretly|privately|in secret|in private|тайно|втайне|втёмную|втемную|в закрытую"
_SECRECY = pattern(
    rf"^(?:p|-?h|gm)\W*$|^p |\b(?:{IN_SECRET}|gm only|(?:to|for) (?:the )?[gd]m)\b"
    r"|^\W*(?:secret|private|hidden|blind|whisper|тайный|скрытый)(?: roll| бросок)?\W*$"
)
MAY_BE_SECRET = _("This seems to ask for a secret roll, so nothing was rolled. Write it like /gmroll 2d6+1.")


def with_comment(scanner: Scanner, expression: Expression, labels: list[str]) -> Expression:
    """After a mark, anything is a comment. Unmarked words must not look like more of the roll."""
    mark = COMMENT_MARK.search(scanner.text, scanner.at)
    end = mark.start() if mark else len(scanner.text)
    start = _COMMENT_START.match(scanner.text, scanner.at, end)
    if not start:
        raise scanner.stuck()
    words = scanner.text[start.end() : end].rstrip()
    if _SECRECY.search(words):
        raise DiceError(MAY_BE_SECRET)
    if more := MORE_NOTATION.search(words):
        scanner.at = start.end() + more.start()
        raise scanner.stuck()
    if CHANGES_RESULT.search(words):
        raise DiceError(
            _(
                "The words after the dice seem to change the result. Put that into the roll itself, "
                "like 1d8*2 or 1d8+3."
            )
        )
    if edge := _EDGE.search(words):
        if len({bool(named["good"]) for named in _EITHER_EDGE.finditer(words)}) > 1:
            raise DiceError(
                _("The roll names both advantage and disadvantage. Name one, or neither if they cancel.")
            )
        expression = replace(expression, term=with_edge(expression.term, good=bool(edge["good"])))
    if not expression.target and (target := _LATE_TARGET.search(words)):
        expression = replace(expression, target=Condition(">=", number(target[1])))
    parts = [*labels, scanner.written[start.end() : end], scanner.written[mark.end() :] if mark else ""]
    return replace(expression, comment=" ".join(" ".join(parts).split()))


def with_edge(term: Term, *, good: bool) -> Term:
    """With advantage or disadvantage on the d20 that opens the roll."""
    match term:
        case Operation(left, sign, right):
            return Operation(with_edge(left, good=good), sign, right)
        case Pool(count=1, sides=20, success=None):
            return replace(term, count=2, keep=Keep(1, good))
        case Pool(keep=Keep(highest=highest)) if highest == good:
            return term
    raise DiceError(
        _("Advantage and disadvantage need a roll that starts with one d20. Write it out, like 2d20kh1.")
    )
