"""A DM.am room, read as text: the site's HTML is not known."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pbp.forum.errors import Cause, NotAThread
from pbp.forum.posts import Page
from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, every
from pbp.forum.text.bodies import post_texts
from pbp.forum.text.copied_posts import Names
from pbp.forum.text.dates import read_date
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import DOUBT, Pasted, posts_of
from pbp.forum.text.uncertain_lines import Echoes, with_doubt
from pbp.language.text import bare
from pbp.messages import _

_ROOM = re.compile(
    r"\|\s*ходы\s+игроков\s*\||//(?:[\w.]+\.)?(?:dm\.am|dungeonmaster\.ru)/session\.aspx", re.I
)
_DATE = re.compile(
    r"(?:(?P<name>.{1,200}) )?(?P<date>\d\d\.\d\d\.\d{4} \d\d:\d\d)(?P<rating> (?:\+ )?=(?: [-−–])?)?"
)
_RATING = re.compile(r"(?:\+ ?)?=(?: ?[-−–])?|[+−–-]|[+−-]\d{1,3}")
_FOLDS = re.compile(
    r"(?:показать|скрыть) (?:содержимое|шокирующий контент)|раскрыть/скрыть все спойлеры", re.I
)
_CONTROLS = re.compile(rf"(?:(?:редактировать|удалить|показать все броски|{_FOLDS.pattern})[ /|]*)+", re.I)
_ROLE = re.compile(r"(?:dungeonmaster|assistant) (.+)", re.I)
_EDIT_NOTE = re.compile(r"отредактировано \d\d\.\d\d\.\d{4}", re.I)
_RECIPIENTS = re.compile(r"получатели:", re.I)
_TO_THE_GM = re.compile(r"сообщение\s+мастеру\s*:", re.I)
_DICE = re.compile(r"результаты? броск(?:а|ов)\b|\d+\*?\) \d*d[\df]", re.I)


@dataclass(frozen=True)
class _Header:
    start: int
    end: int
    name: str
    date: str


def is_room(address_or_title: str) -> bool:
    return bool(_ROOM.search(address_or_title))


def looks_like_room(lines: Sequence[str]) -> bool:
    """Whether a date is followed by the site's rating control."""
    said = [_spaced(line) for line in lines if line.strip()]
    return any(map(is_room, said[:3])) or any(
        (found := _DATE.fullmatch(line)) and (found["rating"] or ("=" in below and _RATING.fullmatch(below)))
        for line, below in pairwise(said)
    )


def room_lines(root: Element, profile: Profile) -> list[str]:
    """The page as a browser would copy it, less the quotes and struck text that its markup gives away."""
    for code in every(root, ("//pre[not(ancestor::pre)]", "//code[not(ancestor::pre or ancestor::code)]")):
        opening, closing = code.makeelement("span"), code.makeelement("span")
        opening.text, closing.text = "[code]", "[/code]"
        code.addprevious(opening)
        code.append(closing)
    return [
        line for body in every(root, ("/html/body",)) for line in post_texts(body, profile)[0].split("\n")
    ]


def read_room(
    lines: Sequence[str], address: str, hints: ReadingHints, otherwise: Cause = "unknown engine"
) -> Page:
    """`otherwise` is the cause to give if there are no posts and the site does not say why."""
    hints = replace(hints, date_order="DMY")
    accounts = Names(hints.authors)
    headers = _headers(lines, accounts)
    if not headers:
        raise _no_posts(" ".join(" ".join(lines).casefold().split()), otherwise)
    ends = [*(header.start for header in headers[1:]), len(lines)]
    bodies, ordinals = _numbered([lines[header.end : end] for header, end in zip(headers, ends, strict=True)])
    authors = [_author(header.name, accounts, hints.characters) for header in headers]
    echoes = Echoes(
        [(author, _players_lines(body)) for (author, _), body in zip(authors, bodies, strict=True)]
    )
    pasted = []
    for index, (header, (author, sure), body) in enumerate(zip(headers, authors, bodies, strict=True)):
        # A header typed inside a post repeats the number of the post that holds it.
        forged = index > 0 and ordinals[index] is not None and ordinals[index] == ordinals[index - 1]
        pasted.append(
            _post(author, header.date, body, 0 if forged or not sure else echoes.quote(index), hints)
        )
    return Page("dmam", posts_of(pasted, ("private",), address))


def _spaced(line: str) -> str:
    return " ".join(line.split())


def _headers(lines: Sequence[str], accounts: Names) -> list[_Header]:
    said = [(number, _spaced(line)) for number, line in enumerate(lines) if line.strip()]
    headers: list[_Header] = []
    for index, (number, line) in enumerate(said):
        found = _DATE.fullmatch(line)
        if not found or not (index or found["name"]):
            continue
        last = index
        while last + 1 < len(said) and (
            _RATING.fullmatch(said[last + 1][1]) or _is_control(said[last + 1][1])
        ):
            last += 1
        top = index if found["name"] else index - 1
        name = found["name"] or said[top][1]
        # A browser may put the character and the nick on two lines.
        if top > 1 and said[top - 2][1].isdigit() and not said[top - 1][1].isdigit():
            top -= 1
            name = name if accounts.find(name) else f"{said[top][1]} {name}"
        follows_a_post = top > 0 and said[top - 1][1].isdigit() and not found["name"]
        if (last > index or found["rating"] or follows_a_post) and (not headers or headers[-1].end <= number):
            headers.append(_Header(said[top][0], said[last][0] + 1, name, found["date"]))
    return headers


def _is_control(line: str) -> bool:
    return bool(_CONTROLS.fullmatch(line.strip()))


def _no_posts(text: str, otherwise: Cause) -> NotAThread:
    if "нет доступа в эту комнату" in text:
        return NotAThread("no access")
    if "не было ни одного хода" in text:
        return NotAThread(
            "missing",
            _("Posts are missing: the room is empty, or this page lies past its end. Check the address."),
        )
    return NotAThread(otherwise)


def _numbered(bodies: Sequence[Sequence[str]]) -> tuple[list[Sequence[str]], list[int | None]]:
    """Each body without the ordinal that ends it, and the ordinals. After the last comes the page's foot."""
    cut: list[Sequence[str]] = []
    ordinals: list[int | None] = []
    for body in bodies:
        said = [(number, line.strip()) for number, line in enumerate(body) if line.strip()]
        numbers = [(number, int(line)) for number, line in said if re.fullmatch("[0-9]{1,6}", line)]
        previous = ordinals[-1] if ordinals else None
        ending = [found for found in numbers[-1:] if found[0] == said[-1][0] and len(said) > 1]
        if body is bodies[-1] and previous:
            ending = [found for found in numbers if found[1] - previous in (0, 1)][-1:] or ending
        end, ordinal = ending[0] if ending else (None, None)
        cut.append([_FOLDS.sub("", line) for line in body[:end] if not _is_control(line)])
        ordinals.append(ordinal)
    return cut, ordinals


def _author(name: str, accounts: Names, characters: Sequence[str]) -> tuple[str, bool]:
    """The nick in "Character nick", and whether it is sure: both may hold spaces."""
    if role := _ROLE.fullmatch(name):
        return accounts.find(role[1]) or role[1], True
    words = name.split()
    splits = [(words[:n], nick) for n in range(len(words)) if (nick := accounts.find(" ".join(words[n:])))]
    cast = [f" {bare(character).casefold()} " for character in characters]
    for before, nick in splits:
        written = f" {bare(' '.join(before)).casefold()} "
        if len(before) < 2 or any(character in written for character in cast):
            return nick, True
    return (splits[0][1], not cast) if splits else (name, True)


def _players_lines(lines: Sequence[str]) -> list[str]:
    """With the site's own lines blank: they are alike in everyone's posts, and are no quotes."""
    marks = (_EDIT_NOTE, _RECIPIENTS, _TO_THE_GM, _DICE)
    return ["" if any(mark.match(_spaced(line)) for mark in marks) else line for line in lines]


def _post(author: str, date: str, lines: Sequence[str], suspect: int | None, hints: ReadingHints) -> Pasted:
    note = next((line for line in reversed(lines) if _EDIT_NOTE.match(_spaced(line))), "")
    lines = ["" if _EDIT_NOTE.match(_spaced(line)) else line for line in lines]
    body = _TO_THE_GM.sub("", "\n".join(line for line in lines if not _RECIPIENTS.match(_spaced(line))))
    post = Pasted(author, read_date(date, hints), body, with_doubt(lines, suspect))
    return with_private_parts(replace(post, edited=bool(note), edited_at=read_date(note, hints)))


def with_private_parts(post: Pasted) -> Pasted:
    """Only the end of a private block is marked, so all that stands before it is taken as private."""
    text, *message = _TO_THE_GM.split(post.public, maxsplit=1)
    lines = text.split("\n")
    marks = {number for number, line in enumerate(lines) if _RECIPIENTS.match(_spaced(line))}
    start = max(marks, default=-1) + 1
    private = [line for number, line in enumerate(lines[:start]) if number not in marks]
    public = lines[start:]
    # A doubt holds to the end of the post, whichever part it starts in.
    if DOUBT in private:
        public.insert(0, DOUBT)
    elif DOUBT in public and message:
        message.insert(0, DOUBT)
    return replace(post, public="\n".join(public), private="\n".join([*private, *message]))
