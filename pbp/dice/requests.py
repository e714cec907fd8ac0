"""The dice that a post asks for, in tags, commands, double brackets and prose."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from heapq import merge

from pbp.dice.comments import MAY_BE_SECRET
from pbp.dice.expression import Expression
from pbp.dice.limits import MAX_DICE, MAX_REQUESTS, DiceError
from pbp.dice.names import Names
from pbp.dice.notation import parse, split_list
from pbp.dice.prose import Asked, asked_in_prose, follows_secrecy, is_meant, opens_line, short_comment
from pbp.dice.spelling import DIE, ROLL_START, blanked, fold, pattern, tidy
from pbp.messages import Audience, Wordable, _

_MAX_WRITTEN = 200
TAG_NAME = r"(?:v?(?:roll|dice|die)[sv]?|diceroll|rolldice|ролл|бросок|кубики?|дайс)"
COMMAND = (
    r"(?<![^\s(])[/!](?:roll|r|dice|publicroll|ролл|бросок"
    r"|(?P<secret>(?:gm|blind|self|private|secret)roll|gmr|[bs]roll|[gbs]r|тайно))"
)
_TAG = pattern(rf"\[{TAG_NAME}(?:[= ]([^\[\]\n]{{0,200}}))?\]")
_TAG_EDGE = pattern(rf"\[(/?){TAG_NAME}(?=[\]= ])\]?")
_COMMAND = pattern(rf"{COMMAND}(?::? +|(?=[0-9])|$|(?=\n))")
_INLINE = pattern(
    r"\[\[(?: ?/r(?:oll)? )?((?:[^\[\]\n]|\[[^\[\]\n]{0,200}\]){1,500})\]\]"
    rf"|:{TAG_NAME}[ =_]([^:\n]{{1,500}}):"
)
_DIE = pattern(rf"(?<!\w){DIE}")
_ORDER_TAG = re.compile(r"\[/?order\]", re.IGNORECASE)
_BOLD = re.compile(r"(?<![\w)])\*\*([^*\n]{1,200})\*\*")
_ROLL_START = pattern(rf" *{ROLL_START}")

_UNCLOSED = DiceError(_("The tag is not closed. Write it like [roll]2d6+1[/roll]."))
_DOUBTFUL = DiceError(_("It is not clear what to roll. Write it on a line of its own, like /roll 2d6+1."))
_EXCESS = DiceError(
    _(
        "The limit for one post is {rolls} rolls and {most} dice. This roll and any after it were not made.",
        rolls=MAX_REQUESTS,
        most=MAX_DICE,
    )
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
    """Worded in both languages when it is read, since the record keeps it and templates print it."""
    secret: bool = False

    def why_refused(self, language: str) -> str:
        return self.refusal_ru if language == "ru" else self.refusal


@dataclass(frozen=True)
class _Found:
    at: int
    written: str
    outcome: Expression | DiceError
    comment: str = ""
    secret: bool = False


def find_requests(text: str, names: Mapping[str, str] | None = None) -> tuple[Request, ...]:
    """The requests in a post's live words, in the order written. `names` are the author's own."""
    return _within_limits(_Finder(text, Names(names or {})).found)


def read_requests(text: str, names: Mapping[str, str] | None = None) -> tuple[Request, ...]:
    """A roll or a list of them, as it would be written after /roll."""
    return _within_limits(_read(Names(names or {}), 0, tidy(text)))


def unasked_words(text: str) -> str:
    """What is left of a post without its requests."""
    return _Finder(text, Names({})).rest


def _within_limits(asked: Iterable[_Found]) -> tuple[Request, ...]:
    requests: list[Request] = []
    dice = 0
    for found in asked:
        outcome = found.outcome
        dice += outcome.dice_count if isinstance(outcome, Expression) else 0
        if len(requests) == MAX_REQUESTS or dice > MAX_DICE:
            outcome = _EXCESS
        written = found.written[:_MAX_WRITTEN]
        if isinstance(outcome, Expression):
            requests.append(Request(written, str(outcome), found.comment, secret=found.secret))
        else:
            requests.append(refused(written, outcome))
        if outcome is _EXCESS:
            break
    return tuple(requests)


def refused(written: str, why: Wordable) -> Request:
    return Request(written, None, "", why.worded(Audience("en")), why.worded(Audience("ru")))


def _read(names: Names, at: int, written: str, title: str = "") -> Iterator[_Found]:
    written = written.strip()
    try:
        rolls = split_list(names.spelled_out(written))
    except DiceError as error:
        yield _Found(at, written, error)
        return
    title = title or names.opening(written)
    for one in map(str.strip, rolls):
        shown = one if len(rolls) > 1 else written
        try:
            expression = parse(one)
        except DiceError as error:
            yield _Found(at, shown, error)
        else:
            yield _Found(at, shown, expression, f"{title} {expression.comment}".strip())


class _Finder:
    """Takes each kind of request out of the text in turn, so that nothing is read twice."""

    def __init__(self, text: str, names: Names) -> None:
        self._names = names
        self.rest = _ORDER_TAG.sub("\n", _BOLD.sub(r"\1", re.sub(" {2,}", " ", tidy(text))))
        whole = self.rest
        asked = merge(self._tags(), self._commands(), self._inline(), self._prose(), key=lambda one: one.at)
        self.found = (
            replace(one, outcome=DiceError(MAY_BE_SECRET))
            if not one.secret and follows_secrecy(whole, one.at)
            else one
            for one in asked
        )

    def _take(self, spans: Iterable[tuple[int, int]]) -> None:
        self.rest = blanked(self.rest, spans, "\n")

    def _opens_roll(self, text: str) -> bool:
        return bool(_ROLL_START.match(fold(text[:_MAX_WRITTEN])) or self._names.opening(text))

    def _tags(self) -> Iterator[_Found]:
        text, folded = self.rest, fold(self.rest)
        spans, tags = [], []
        for tag in _TAG.finditer(folded):
            edge = _TAG_EDGE.search(folded, tag.end())
            option = text[tag.start(1) : tag.end(1)].strip("\"' ")
            if edge and edge[1]:
                tags.append((tag.start(), option, text[tag.end() : edge.start()], True))
                spans.append((tag.start(), edge.end()))
            elif _ROLL_START.match(folded, tag.end()) or _ROLL_START.match(fold(option)):
                body = text[tag.end() : edge.start() if edge else None].partition("\n")[0]
                tags.append((tag.start(), option, body, False))
                spans.append((tag.start(), tag.end() + len(body)))
        self._take(spans)
        return (found for tag in tags for found in self._from_tag(*tag))

    def _from_tag(self, at: int, option: str, body: str, closed: bool) -> Iterator[_Found]:
        """Forums write both [roll=Attack]1d20[/roll] and [roll=1d20]Attack[/roll]."""
        if not closed:
            yield _Found(at, body.strip() or option, _UNCLOSED)
        elif _ROLL_START.match(fold(option)) and not _ROLL_START.match(fold(body.strip())):
            yield from _read(self._names, at, option, " ".join(body.split())[:_MAX_WRITTEN])
        else:
            # A line that opens with no die goes on from the one before, as in "1d20" and then "+5".
            rolls: list[list[str]] = [[]]
            for line in filter(None, map(str.strip, body.split("\n"))):
                if (
                    rolls[-1]
                    and line[0] not in "+-*/"
                    and self._opens_roll(line)
                    and rolls[-1][-1][-1] not in "+-*/,({"
                ):
                    rolls.append([])
                rolls[-1].append(line)
            for lines in rolls:
                yield from _read(self._names, at, " ".join(lines), option)

    def _commands(self) -> Iterator[_Found]:
        text = self.rest
        commands = list(_COMMAND.finditer(fold(text)))
        spans, given = [], []
        for place, command in enumerate(commands):
            start = command.start()
            limit = commands[place + 1].start() if place + 1 < len(commands) else len(text)
            written = text[command.end() : limit].partition("\n")[0]
            if opens_line(text, start) or (
                self._opens_roll(written) and is_meant(text, start, command.end())
            ):
                spans.append((start, command.end() + len(written)))
                written = written.partition(")")[0] if _is_aside(text, start, written) else written
                given.append((start, written, bool(command["secret"])))
        self._take(spans)
        return (found for command in given for found in self._from_command(*command))

    def _from_command(self, at: int, words: str, secret: bool) -> Iterator[_Found]:
        return (replace(found, secret=secret) for found in _read(self._names, at, words))

    def _inline(self) -> Iterator[_Found]:
        """Roll20's [[1d20+5]], and :dice 2d6:. With no die inside, the brackets are a wiki's link."""
        text = self.rest
        rolls = [found for found in _INLINE.finditer(fold(text)) if _DIE.search(found[0])]
        self._take(one.span() for one in rolls)
        written = ((one.start(), text[slice(*one.span(one.lastindex or 0))]) for one in rolls)
        return (found for roll in written for found in _read(self._names, *roll))

    def _prose(self) -> Iterator[_Found]:
        spoken = list(asked_in_prose(self.rest))
        self._take((asked.at, asked.at + len(asked.text)) for asked in spoken)
        return (found for asked in spoken for found in self._from_prose(asked))

    def _from_prose(self, asked: Asked) -> Iterator[_Found]:
        if asked.doubtful:
            yield _Found(asked.at, asked.text, _DOUBTFUL)
            return
        for found in _read(self._names, asked.at, asked.text):
            yield replace(found, comment=asked.purpose or short_comment(found.comment))


def _is_aside(text: str, start: int, written: str) -> bool:
    return text[start - 1 : start] == "(" and "(" not in written
