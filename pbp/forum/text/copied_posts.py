"""Posts in text that a GM copied from a browser or typed: under headers, or as `Name: text`."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from pbp.errors import PbpError
from pbp.forum.text.dates import evident_order, read_date
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import Pasted
from pbp.forum.text.uncertain_lines import Echoes, enclosed, with_doubt
from pbp.messages import ByFrontEnd, _

MAX_HEADER = 250
"""Characters. A longer line is never a header."""

_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun|пн|вт|ср|чт|пт|сб|вс)[a-z]*\.?,? )?"
_DAY = (
    r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4}|\d\d?\w{0,2}\.? [^\W\d]{3,12}\.?,? \d{4}(?: г\.?| года)?"
    r"|[^\W\d]{3,12}\.? \d\d?\w{0,2},? \d{4}|today|yesterday|сегодня|вчера)"
)
_CLOCK = (
    r"(?:\d\d?(?::\d\d){1,2}(?: ?[ap]\.?m\.?)?|\d\d? [ap]\.m\.|noon|midnight)(?:z| ?[+-]\d\d:?\d\d| utc)?"
)
_DATE = rf"(?P<date>{_WEEKDAY}{_DAY}(?:,? (?:at |в |- )?|t){_CLOCK}|\w+ \w+ (?:ago|назад))"
_PHPBB = re.compile(
    r"(?:(?:unread )?post ?by |by |(?:непрочитанное )?сообщение ?|автор:? |beitrag ?von |von )?"
    rf"(?P<name>[^»]{{1,60}}?) ?» ?{_DATE}",
    re.I,
)
_MACHINA = re.compile(rf"(?:by|от|von): (?P<name>.{{1,150}}?) (?:on |am )?{_DATE}", re.I)
_MACHINA_MESSAGE = re.compile(rf"(?P<name>[^»]{{1,150}}?) » [^|]{{1,150}} \| {_DATE}(?: \|.*)?", re.I)
_NAME_AND_DATE = re.compile(rf"(?P<name>.{{1,60}}?)(?:,|:| [—–|·•-]| on)? [(\[]?{_DATE}[)\]]?:?", re.I)
_SCREENS = (_PHPBB, _MACHINA, _MACHINA_MESSAGE)
_DATE_ALONE = re.compile(_DATE, re.I)

_EDIT_NOTE = re.compile(
    r"(?:last edited by|updated on|последний раз (?:от)?редактирова|обновлено на).*\d", re.I
)
_BACK_TO_TOP = re.compile(r"top|вернуться к началу|вернуться наверх|nach oben", re.I)
_POST_COUNT = re.compile(
    r"(?:posts|сообщени[яй]|ответы|beiträge): ?[\d ,.]*|anonymous user|анонимный пользователь", re.I
)
_NEXT_SUBJECT = re.compile(r"re: .*|.*¶", re.I)
_SIGNATURE_RULE = re.compile(r"_{10,}")
_LABEL = re.compile(r"([^\s:\[>][^:\[]{0,30}):(?![/\d()])")
_DICE = re.compile(r"\s*\d*[dдк]\d", re.I)
"""A label before them names the roll, as in `Init: 1d20+3`."""
_OWN_LABEL = re.compile(
    r"orders?|action|move|attack|target|plan|(?:un)?vote|seed|roll|note|edit|ooc|ic|p\.?s\.?|upd"
    r"|заявка|приказ|ход|действие|цель|план|голос|зерно|бросок|оффтоп"
    r"|получатели|сообщение мастеру|результаты бросков|скрытый текст|hidden text",
    re.I,
)
_MAX_TITLE = 2
"""Lines. More above the first name is a page's own text, among which a name heads nothing for sure."""


@dataclass(frozen=True)
class _Header:
    line: int
    author: str
    date: str = ""
    lines: int = 1


class Names:
    """Finds a roster's spelling of a name, whatever its spacing, and its letter case if that leaves one."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = {" ".join(name.split()): name for name in names if name.strip()}
        self._folded: dict[str, list[str]] = {}
        for spaced, name in self._exact.items():
            self._folded.setdefault(spaced.casefold(), []).append(name)

    def find(self, written: str) -> str | None:
        written = " ".join(written.split())
        alike = self._folded.get(written.casefold(), [])
        return self._exact.get(written) or (alike[0] if len(alike) == 1 else None)


def read_copied(lines: Sequence[str], hints: ReadingHints) -> list[Pasted]:
    """Empty if no line names an author, and an error if the lines that seem to may not."""
    heads, accounts = _heads(lines), Names(hints.authors)
    for pattern in _SCREENS:
        found = ((number, pattern.fullmatch(head)) for number, head in enumerate(heads))
        headers = [_Header(n, accounts.find(m["name"]) or m["name"], m["date"]) for n, m in found if m]
        if headers:
            return _from_screen(lines, headers, hints, bare_quotes=pattern is _MACHINA)
    characters = Names(hints.characters)
    for names in (accounts, characters):
        if headers := _roster_headers(heads, names):
            posts = _from_screen(lines, headers, hints, bare_quotes=False)
            return _certain(_preamble(lines, headers[0].line) + posts, hints)
        if posts := _labelled(lines, names, hints):
            return _certain(posts, hints)
    return []


def is_screen_copy(lines: Sequence[str]) -> bool:
    return any(pattern.fullmatch(head) for head in _heads(lines) for pattern in _SCREENS)


def _heads(lines: Sequence[str]) -> list[str]:
    """Blank where a line cannot be a header."""
    return [
        "" if inside or len(line) > MAX_HEADER or line.lstrip().startswith(">") else " ".join(line.split())
        for line, inside in zip(lines, enclosed(lines), strict=True)
    ]


def _certain(posts: list[Pasted], hints: ReadingHints) -> list[Pasted]:
    """The referee's own posts list orders as `Name: order`, and a copied page is full of names."""
    title = [line for line in posts[0].body.split("\n") if line.strip()] if not posts[0].author else []
    others = (post for post in posts if (post.author,) != hints.authors[:1])
    if len(title) > _MAX_TITLE or any(
        hints.is_ours(line) for post in others for line in _heads(post.body.split("\n"))
    ):
        raise uncertain_authors()
    return posts


def uncertain_authors() -> PbpError:
    return PbpError(
        _(
            "This looks like text copied from a forum's page, and as plain text it does not show for "
            "sure who wrote what. Nothing was taken from it."
        ),
        ByFrontEnd(
            terminal=_("Save the page in your browser and import that file, or paste it into the desk."),
            desk=_(
                "Copy the posts in your browser, with their authors' names, and paste them here without "
                "editing; or choose the saved page."
            ),
        ),
        _("Or leave only the players' posts, each starting with a line like “Name:”."),
    )


def _roster_headers(heads: Sequence[str], names: Names) -> list[_Header]:
    """A name and a date, on one line or two. Nothing, unless one of the names is on the roster."""
    shaped = []
    for number, head in enumerate(heads):
        if _DATE_ALONE.fullmatch(head):
            above = next((n for n in (number - 1, number - 2) if n >= 0 and heads[n]), None)
            if above is not None:
                shaped.append(_Header(above, heads[above], head, number - above + 1))
        elif found := _NAME_AND_DATE.fullmatch(head):
            shaped.append(_Header(number, found["name"], found["date"]))
    known = [header for header in shaped if names.find(header.author)]
    return [
        replace(header, author=names.find(header.author) or header.author)
        for header in (shaped if known else ())
        if names.find(header.author) or _could_be_a_name(header.author)
    ]


def _could_be_a_name(words: str) -> bool:
    """In a sentence, the words after the first begin with small letters."""
    _first, *rest = words.split()
    return (
        len(words) <= 31
        and ":" not in words
        and len(rest) < 3
        and not any(word[0].islower() for word in rest)
    )


def _from_screen(
    lines: Sequence[str], headers: Sequence[_Header], hints: ReadingHints, *, bare_quotes: bool
) -> list[Pasted]:
    """`bare_quotes`: the engine shows no heading over a quote."""
    hints = replace(hints, date_order=hints.date_order or evident_order(header.date for header in headers))
    following = [*headers[1:], _Header(len(lines), "")]
    bodies, notes = [], []
    for header, after in zip(headers, following, strict=True):
        body = _without_furniture(
            lines[header.line + header.lines : after.line], {header.author, after.author}
        )
        note = _last(body, _EDIT_NOTE.match)
        notes.append("" if note is None else body[note])
        bodies.append((header.author, body[:note]))
    echoes = Echoes(bodies)
    posts = []
    for index, (header, (_author, body), note_text) in enumerate(zip(headers, bodies, notes, strict=True)):
        quote = echoes.quote(index) if bare_quotes else echoes.answered_quote(index)
        suspects = (echoes.signature(index), quote)
        public = with_doubt(body, min((line for line in suspects if line is not None), default=None))
        moment, edited_at = read_date(header.date, hints), read_date(note_text, hints)
        posts.append(Pasted(header.author, moment, "\n".join(body), public, "", bool(note_text), edited_at))
    return posts


def _without_furniture(lines: Sequence[str], authors: set[str]) -> Sequence[str]:
    """Without what stands between one post's text and the next header: links, a profile, a subject."""
    lines = lines[: _last(lines, _BACK_TO_TOP.fullmatch)]
    count = _last(lines, _POST_COUNT.fullmatch)
    if count is not None:
        name = _last(lines[:count], lambda line: line in authors)
        near = name is not None and sum(bool(line.strip()) for line in lines[name:count]) <= 4
        lines = lines[: name if near else count]
    subject = _last(lines, _NEXT_SUBJECT.fullmatch)
    if subject is not None and len(" ".join(lines[subject + 1 :]).split()) <= 4:
        lines = lines[:subject]
    return lines[: _last(lines, _SIGNATURE_RULE.fullmatch)]


def _last(lines: Sequence[str], test: Callable[[str], object]) -> int | None:
    return next((number for number in reversed(range(len(lines))) if test(lines[number].strip())), None)


def _labelled(lines: Sequence[str], names: Names, hints: ReadingHints) -> list[Pasted]:
    """`Name: text`. A name that is not on the roster begins a stranger's post.

    What follows any other label is in doubt. So is a character's name among accounts' names: it may head
    their post, or be said to them in another's.
    """
    characters = Names(hints.characters)
    starts: list[tuple[int, str, str]] = []
    for number, (line, inside) in enumerate(zip(lines, enclosed(lines), strict=True)):
        if not inside and (start := _label(line, names, characters, strangers=bool(starts))):
            starts.append((number, *start))
    if not any(names.find(author) for _line, author, _opening in starts):
        return []
    starts = _outside_our_posts(starts, lines, hints)
    mixed = any(names.find(author) and not characters.find(author) for _line, author, _opening in starts)
    posts = _preamble(lines, starts[0][0])
    ends = [*(start[0] for start in starts[1:]), len(lines)]
    for (number, author, opening), end in zip(starts, ends, strict=True):
        body = [opening, *lines[number + 1 : end]]
        labels = ((n, _LABEL.match(line.strip())) for n, line in enumerate(body) if n)
        unknown = next((n for n, label in labels if label and not _OWN_LABEL.fullmatch(label[1])), None)
        said_to = mixed and characters.find(author) and not names.find(author)
        posts.append(Pasted(author, None, "\n".join(body), with_doubt(body, 0 if said_to else unknown)))
    return posts


def _label(line: str, names: Names, characters: Names, *, strangers: bool) -> tuple[str, str] | None:
    """Whose post the line begins, and the rest of it."""
    for colon in re.finditer(":", line[:MAX_HEADER]):
        if author := names.find(line[: colon.start()]) or characters.find(line[: colon.start()]):
            return author, line[colon.end() :]
    label = _LABEL.match(line.strip()) if strangers and with_doubt([line]) == line else None
    if not label or _OWN_LABEL.fullmatch(label[1].strip()) or _DICE.match(label.string, label.end()):
        return None
    if _could_be_a_name(label[1]):
        return label[1].strip(), line.strip()[label.end() :]
    return None


def _outside_our_posts(
    starts: list[tuple[int, str, str]], lines: Sequence[str], hints: ReadingHints
) -> list[tuple[int, str, str]]:
    """From the GM's name to the line that ends a summary, all is the GM's."""
    endings = [number for number, head in enumerate(_heads(lines)) if hints.is_ours(head)]
    kept, until = [], -1
    for start in starts:
        if start[0] > until:
            kept.append(start)
            if (start[1],) == hints.authors[:1] and (place := bisect_left(endings, start[0])) < len(endings):
                until = endings[place]
    return kept


def _preamble(lines: Sequence[str], end: int) -> list[Pasted]:
    return [unsigned(lines[:end])] if any(line.strip() for line in lines[:end]) else []


def unsigned(lines: Sequence[str]) -> Pasted:
    return Pasted("", None, "\n".join(lines), with_doubt(lines))
