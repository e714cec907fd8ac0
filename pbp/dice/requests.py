"""The dice that a post asks for, in tags, commands, double brackets and prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import merge

from pbp.dice.expression import Expression
from pbp.dice.limits import MAX_DICE, MAX_REQUESTS, DiceError
from pbp.dice.notation import parse
from pbp.dice.prose import ROLL_START, Asked, asked_in_prose, is_meant, short_comment
from pbp.dice.spelling import DIE, fold, pattern, tidy
from pbp.messages import Audience

_MAX_WRITTEN = 200
_TAG = pattern(r"\[(roll|dice)(?:[= ]([^\[\]\n]{0,200}))?\]")
_TAG_EDGE = pattern(r"\[(/?)(?:roll|dice)(?=[\]= ])\]?")
_COMMAND = pattern(
    r"(?<![^\s(])[/!](?:roll|r|publicroll|ролл|бросок"
    r"|(?P<secret>(?:gm|blind|self)roll|gmr|broll|[gbs]r))(?::? +|(?=[0-9])|$|(?=\n))"
)
_INLINE = pattern(r"\[\[(?: ?/r(?:oll)? )?((?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,500})\]\]")
_DIE = pattern(rf"(?<!\w){DIE}")
_ORDER_TAG = re.compile(r"\[/?order\]", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\w)])\*\*([^*\n]{1,200})\*\*")
_ROLL_START = pattern(rf" *{ROLL_START}")

_UNCLOSED = DiceError(
    "The tag is not closed. Write it like [roll]2d6+1[/roll].",
    ru="Тег не закрыт. Запишите бросок как [roll]2к6+1[/roll].",
)
_DOUBTFUL = DiceError(
    "It is not clear what to roll. Write it on a line of its own, like /roll 2d6+1.",
    ru="Неясно, что бросать. Запишите бросок отдельной строкой: /roll 2к6+1.",
)
_SECRET = DiceError(
    "There are no secret rolls: the summary shows every die. Ask for an open one, like /roll 2d6+1.",
    ru="Тайных бросков нет: в итогах виден каждый кубик. Попросите открытый: /roll 2к6+1.",
)
_EXCESS = DiceError(
    f"The limit for one post is {MAX_REQUESTS} rolls and {MAX_DICE} dice. "
    "This roll and any after it were not made.",
    ru=f"Предел для одного поста — {MAX_REQUESTS} бросков и {MAX_DICE} кубиков. "
    "Этот бросок и все следующие не сделаны.",
)


@dataclass(frozen=True)
class Request:
    written: str
    """The player's own words, comment included: as private as the post."""
    expression: str | None
    """Canonical; None if it is refused."""
    comment: str
    refusal: str = ""
    refusal_ru: str = ""


@dataclass(frozen=True)
class _Found:
    at: int
    written: str
    outcome: Expression | DiceError
    comment: str = ""


def find_requests(text: str) -> tuple[Request, ...]:
    """The requests in a post's live words, in the order written."""
    text = _ORDER_TAG.sub("\n", _BOLD.sub(r"\1", re.sub(" {2,}", " ", tidy(text))))
    tagged, text = _take_tags(text)
    commanded, text = _take_commands(text)
    inline, text = _take_inline(text)
    spoken = map(_from_prose, asked_in_prose(text))
    requests: list[Request] = []
    dice = 0
    for found in merge(tagged, commanded, inline, spoken, key=lambda found: found.at):
        outcome = found.outcome
        dice += outcome.dice_count if isinstance(outcome, Expression) else 0
        if len(requests) == MAX_REQUESTS or dice > MAX_DICE:
            outcome = _EXCESS
        written = found.written[:_MAX_WRITTEN]
        if isinstance(outcome, Expression):
            requests.append(Request(written, str(outcome), found.comment))
        else:
            requests.append(Request(written, None, "", str(outcome), outcome.worded(Audience("ru"))))
        if outcome is _EXCESS:
            break
    return tuple(requests)


def _read(at: int, written: str, title: str = "") -> _Found:
    written = written.strip()
    try:
        expression = parse(written)
    except DiceError as error:
        return _Found(at, written, error)
    return _Found(at, written, expression, f"{title} {expression.comment}".strip())


def _from_prose(asked: Asked) -> _Found:
    if asked.doubtful:
        return _Found(asked.at, asked.text, _DOUBTFUL)
    found = _read(asked.at, asked.text)
    return _Found(found.at, found.written, found.outcome, asked.purpose or short_comment(found.comment))


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """With line ends in place of the spans, so that nothing is read twice and nothing moves."""
    pieces, done = [], 0
    for start, end in spans:
        pieces += [text[done:start], "\n" * (end - start)]
        done = end
    return "".join(pieces) + text[done:]


def _take_tags(text: str) -> tuple[Iterator[_Found], str]:
    folded = fold(text)
    spans, tags = [], []
    for tag in _TAG.finditer(folded):
        edge = _TAG_EDGE.search(folded, tag.end())
        option = text[tag.start(2) : tag.end(2)].strip("\"' ")
        if edge and edge[1]:
            tags.append((tag.start(), option, text[tag.end() : edge.start()], True))
            spans.append((tag.start(), edge.end()))
        elif _ROLL_START.match(folded, tag.end()) or _ROLL_START.match(fold(option)):
            body = text[tag.end() : edge.start() if edge else None].partition("\n")[0]
            tags.append((tag.start(), option, body, False))
            spans.append((tag.start(), tag.end() + len(body)))
    return (found for tag in tags for found in _from_tag(*tag)), _blanked(text, spans)


def _from_tag(at: int, option: str, body: str, closed: bool) -> Iterator[_Found]:
    """Forums write both [roll=Attack]1d20[/roll] and [roll=1d20]Attack[/roll]."""
    if not closed:
        yield _Found(at, body.strip() or option, _UNCLOSED)
    elif _ROLL_START.match(fold(option)) and not _ROLL_START.match(fold(body.strip())):
        yield _read(at, option, " ".join(body.split())[:_MAX_WRITTEN])
    else:
        # A line that opens with no die goes on from the one before, as in "1d20" and then "+5".
        rolls: list[list[str]] = [[]]
        for line in filter(None, map(str.strip, body.split("\n"))):
            if rolls[-1] and _ROLL_START.match(fold(line)) and rolls[-1][-1][-1] not in "+-*/,({":
                rolls.append([])
            rolls[-1].append(line)
        yield from (_read(at, " ".join(lines), option) for lines in rolls)


def _take_commands(text: str) -> tuple[Iterator[_Found], str]:
    folded = fold(text)
    commands = list(_COMMAND.finditer(folded))
    spans, given = [], []
    for place, command in enumerate(commands):
        start = command.start()
        limit = commands[place + 1].start() if place + 1 < len(commands) else len(text)
        written = text[command.end() : limit].partition("\n")[0]
        opens_line = not text[max(0, start - 4) : start].rpartition("\n")[2].strip(" -*•")
        if opens_line or (_ROLL_START.match(folded, command.end()) and is_meant(text, start, command.end())):
            spans.append((start, command.end() + len(written)))
            written = written.partition(")")[0] if _is_aside(text, start, written) else written
            given.append((start, written, bool(command["secret"])))
    found = (
        _Found(at, words.strip(), _SECRET) if secret else _read(at, words) for at, words, secret in given
    )
    return found, _blanked(text, spans)


def _take_inline(text: str) -> tuple[Iterator[_Found], str]:
    """Roll20's [[1d20+5]]. With no die inside, the brackets are a wiki's link."""
    rolls = [found for found in _INLINE.finditer(fold(text)) if _DIE.search(found[1])]
    found = (_read(one.start(), text[one.start(1) : one.end(1)]) for one in rolls)
    return found, _blanked(text, [one.span() for one in rolls])


def _is_aside(text: str, start: int, written: str) -> bool:
    return text[start - 1 : start] == "(" and "(" not in written
