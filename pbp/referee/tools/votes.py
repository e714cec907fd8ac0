"""Counting the votes in any thread, with no game."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pbp.errors import PbpError, suggest
from pbp.forum.posts import Post
from pbp.games.voting.ballots import EMPHASIS, may_hold_votes
from pbp.games.voting.day import Day, count_day
from pbp.games.voting.plans import Option, tally_plans
from pbp.language.text import folded, live_words, visible
from pbp.messages import Wordable, _
from pbp.referee.setup.config import MAX_PLAYERS
from pbp.render.dialects import dialect
from pbp.render.writer import Writer

NO_ELIMINATION = "no elimination"

Seats = dict[str, list[str]]
"""Each seat's accounts, by the first of them."""


@dataclass(frozen=True)
class VoteCount:
    day: Day
    silent: Sequence[str]
    """The seats that have no post here, as when a name is misspelled."""

    def as_json(self) -> dict[str, Any]:
        count = self.day.count
        votes = {voter: wagon.target or NO_ELIMINATION for wagon in count.wagons for voter in wagon.voters}
        return {
            "votes": {seat: votes.get(seat) for seat in self.day.seats},
            "eliminated": count.majority and (count.majority.target or NO_ELIMINATION),
            "hammer_post": self.day.hammer_post,
            "questions": [vars(question) for question in self.day.questions],
        }

    def context(self) -> dict[str, Any]:
        typed = {voter: ballot.typed for voter, ballot in self.day.ballots.items()}
        return {"count": self.day.count, "typed": typed, "hammer_post": self.day.hammer_post, "plans": None}

    def remarks(self) -> Iterator[Wordable]:
        for one in self.day.questions:
            details = {"post": one.post, "voter": one.voter, "quote": one.quote}
            if one.candidates:
                names = ", ".join(one.candidates)
                yield _(
                    "Post {post}, {voter}: “{quote}” is not counted. It may be for: {names}.",
                    names=names,
                    **details,
                )
            else:
                yield _("Post {post}, {voter}: “{quote}” is not counted. It names no player.", **details)
        if self.silent:
            yield _(
                "No post here is by: {names}. Check how these names are spelled.",
                names=", ".join(self.silent),
            )


@dataclass(frozen=True)
class PlanCount:
    options: Sequence[Option]

    def as_json(self) -> dict[str, Any]:
        return {"options": [vars(option) for option in self.options]}

    def context(self) -> dict[str, Any]:
        return {"plans": self.options}

    def remarks(self) -> Iterator[Wordable]:
        yield from ()


def read_seats(players: str, whole_names: Sequence[str] = ()) -> Seats:
    """`A,new=old`, or one seat a line. A name that holds `=` or a comma stands in double quotes."""
    seats: Seats = {}
    listed = (
        [name for cell in _cells(seat, "=") if (name := _unquoted(cell))] for seat in _cells(players, ",\n")
    )
    for names in (*listed, *([visible(name)] for name in whole_names)):
        if names:
            if twice := next(
                (name for name in names if any(name in other for other in seats.values())), None
            ):
                raise PbpError(
                    _("{name} is listed twice. List each account once.", name=twice), field="players"
                )
            seats[names[0]] = list(dict.fromkeys(names))
        if len(seats) > MAX_PLAYERS:
            raise PbpError(
                _("That is over the limit of {limit} players.", limit=MAX_PLAYERS), field="players"
            )
    if len(seats) < 2:
        raise PbpError(_("List at least two living players, with commas between them."), field="players")
    return seats


def _cells(text: str, separators: str) -> list[str]:
    return re.findall(rf'(?:(?<![^\s,=])"(?:[^"\n]|"")*"|[^{separators}])+', visible(text))


def _unquoted(cell: str) -> str:
    name = cell.strip()
    return name[1:-1].replace('""', '"') if len(name) > 1 and name[0] == name[-1] == '"' else name


def count_votes(
    posts: Sequence[Post], seats: Seats, first: int = 1, aliases: Sequence[str] = ()
) -> VoteCount:
    """Each alias is `nickname=player`."""
    accounts = {name: seat for seat, names in seats.items() for name in names}
    loosely = {folded(name): seat for name, seat in accounts.items()}
    names = {seat: list(known) for seat, known in seats.items()}
    for alias in aliases:
        nickname, *player = map(_unquoted, _cells(alias, "=") or [""])
        if len(player) != 1 or folded(player[0]) not in loosely:
            raise PbpError(
                _("“{alias}” should be a nickname, then =, then a player.", alias=alias),
                suggest(player[-1] if player else nickname, list(accounts)),
                field="aliases",
            )
        names[loosely[folded(player[0])]].append(nickname)
    numbered = _numbered(posts, first)
    authors = {post.author for post in posts}
    # Letter case may be the host's slip, but not where the name as listed has posts of its own.
    absent = {folded(name): seat for name, seat in accounts.items() if name not in authors}
    seat_of = {author: accounts.get(author) or absent.get(folded(author)) for author in authors}
    cast = (
        (number, seat, live_words(post.emphasised_words, EMPHASIS))
        for number, post in numbered
        if (seat := seat_of[post.author]) and may_hold_votes(post.words)
    )
    day = count_day(names, cast, [author for author, seat in seat_of.items() if not seat])
    return VoteCount(day, [seat for seat in seats if seat not in seat_of.values()])


def count_plans(posts: Sequence[Post], first: int = 1) -> PlanCount:
    return PlanCount(
        tally_plans((post.author, live_words(post.words)) for _n, post in _numbered(posts, first))
    )


def _numbered(posts: Sequence[Post], first: int) -> list[tuple[int, Post]]:
    signed = [post for post in posts if post.author]
    if not signed:
        raise PbpError(
            _("This text does not say who wrote each post. Give the thread's address or its saved pages.")
        )
    if not 1 <= first <= len(signed):
        raise PbpError(
            _("There is no post {first}: they run from 1 to {last}.", first=first, last=len(signed)),
            field="first",
        )
    return list(enumerate(signed, 1))[first - 1 :]


def count_post(counted: VoteCount | PlanCount, language: str, markup: str = "bbcode") -> str:
    writer = Writer(language, game="votes", people=())
    return writer.marked_up("votes.j2", dialect(markup), **counted.context())
