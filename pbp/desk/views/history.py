"""The History page: every posted turn, with its board, orders, dice and rulings."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any

from flask import request, send_file
from flask.typing import ResponseReturnValue

from pbp.desk.display.board_picture import Picture, pictures
from pbp.desk.display.player_posts import ShownPost, posts_by_player
from pbp.desk.display.position_text import caption
from pbp.desk.web.forms import form_text, served
from pbp.desk.web.game_pages import Act, address_of, game_folder, game_page, require_same_stamp
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language
from pbp.referee.drafts import posts_of
from pbp.referee.gm import correct
from pbp.referee.orders import read_posts, request_lines, tally
from pbp.referee.proof import orders_played
from pbp.referee.running import look_at_game
from pbp.referee.status import Overview, preview, story_html, story_name, worded_order, worded_ruling
from pbp.referee.store import Draft, Ruling, Table, load
from pbp.render.writer import Writer

PAGE = 5


@dataclass(frozen=True)
class Play:
    who: str
    name: str
    posts: list[ShownPost]
    order: str
    """In words, as it was played."""


@dataclass(frozen=True)
class PastTurn:
    number: int
    title: str
    posts: list[Draft]
    """The summary, then its errata."""
    pictures: list[Picture]
    caption: list[str]
    plays: list[Play]
    purposes: dict[str, str]
    """By label: whose roll it was and what for, with the player's own comment."""
    rulings: list[tuple[Ruling, str]]

    @property
    def actors(self) -> list[tuple[str, str]]:
        return [(play.who, play.name) for play in self.plays]


def page(key: str) -> ResponseReturnValue:
    return game_page(key, SECTIONS)


def story(key: str) -> ResponseReturnValue:
    with look_at_game(game_folder(key), served().clock) as table:
        page = BytesIO(story_html(table).encode())
        return send_file(page, "text/html", as_attachment=True, download_name=story_name(table))


def _context(table: Table, view: Overview) -> dict[str, Any]:
    last = table.turn.number - 1
    top = min(max(request.args.get("turn", last, type=int), 0), last)
    numbers = range(top, max(top - PAGE, -1), -1)
    return {
        "turns": [_past_turn(table, number) for number in numbers if table.turn_at(number).summary],
        "last": last,
        "top": top,
        "size": PAGE,
        "preview": preview,
        "correctable": last >= 1 and not table.turn.rolled,
    }


def _past_turn(table: Table, number: int) -> PastTurn:
    posts = [draft for _, draft in posts_of(table, number)]
    post = posts[-1]
    assert post.block and post.outcome
    turn, game = table.turn_at(number), table.game
    after = load(game.state_type, post.outcome.standing.state)
    writer = table.writer(turn, after, language=language())
    names = {person.handle: person.name for person in table.people(turn, after)}
    slots, written = tally(table, turn), posts_by_player(read_posts(table, turn))
    orders = {
        who: worded_order(table, writer, turn.state, who, game.parse_order(turn.state, who, text))
        for who, text in orders_played(post.block, post.outcome.standing.sealed).items()
    }
    comments = (
        {line.label: line.request.comment for line in request_lines(table, turn, slots)} if number else {}
    )
    return PastTurn(
        number,
        writer.plain(f"{game.name}/title.j2", state=turn.state, turn=number).strip() if number else "",
        posts,
        pictures(post.outcome.board, names, writer.sign),
        caption(writer, game, after),
        [Play(slot.who, names[slot.who], written[slot.who], orders.get(slot.who, "")) for slot in slots],
        {label: f"{_worded_label(writer, label)} {comments.get(label, '')}" for label in post.block.dice},
        [(ruling, worded_ruling(table, writer, turn, ruling)) for ruling in turn.all(Ruling)],
    )


def _worded_label(writer: Writer, label: str) -> str:
    """A label is English, as all of a proof is. A game's `[labels]` may have `die_WORD` for its words."""
    keys = {word: f"die_{word}" for word in label.split()}
    return " ".join(
        word if writer.label(keys[word]) == keys[word] else writer.label(keys[word]) for word in label.split()
    )


def _correct(table: Table) -> str:
    require_same_stamp(table)
    correct(table, form_text("who"), form_text("text"), form_text("reason"))
    return address_of(table, "draft")


SECTIONS = [Section[Act]("history.html", {"correct": _correct}, _context)]
