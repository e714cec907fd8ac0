"""The Tools page: what needs no game, or changes none."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from flask import g, render_template
from flask.typing import ResponseReturnValue

from pbp.desk.forms import answer, chosen, pasted, shelf, typed, uploads
from pbp.desk.wording import language, refusal
from pbp.dice.notation import parse
from pbp.dice.odds import odds
from pbp.dice.roller import roll
from pbp.dice.rolls import KeyedDice
from pbp.forum.paste import read_saved
from pbp.forum.posts import Post
from pbp.forum.text import ReadingHints
from pbp.games.registry import game_names
from pbp.referee.proof import verify
from pbp.referee.running import look_at_game
from pbp.referee.tools import check_in_game, check_with_demo_cast, is_address, try_cases, whole_thread


def page() -> ResponseReturnValue:
    def act() -> None:
        g.result = chosen(_TOOLS)()

    def draw() -> str:
        return render_template(
            "tools.html",
            tool=(typed("act") or typed("usual")) if "result" in g else "",
            result=g.get("result"),
            tables=[(key, folder.name) for key, folder in shelf().games().items()],
            games=game_names(),
        )

    return answer(act, draw)


def _posts() -> list[Post]:
    address, hints = typed("address").strip(), ReadingHints()
    if address and not is_address(address):
        raise refusal("not_an_address")
    if not (sources := pasted()) and not address:
        raise refusal("no_text")
    saved = [post for name, data in sources for post in read_saved(data, name, None, hints).posts]
    return [*whole_thread([address] if address else [], hints), *saved]


def _check() -> object:
    if folder := shelf().games().get(typed("game")):
        with look_at_game(folder, shelf().clock) as table:
            return check_in_game(table, typed("who"), typed("text"), language())
    return check_with_demo_cast(typed("game"), typed("who"), typed("text"), language())


def _roll() -> object:
    expression = parse(typed("dice"))
    return expression, roll(expression, KeyedDice(os.urandom(32)), "roll")


def _try() -> object:
    if not (sent := uploads("cases")):
        raise refusal("no_file")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.toml")
        path.write_bytes(sent[0][1])
        return list(try_cases(path, language()))


_TOOLS: dict[str, Callable[[], object]] = {
    "verify": lambda: verify(_posts(), typed("commitment"), typed("gm")),
    "read": _posts,
    "check": _check,
    "roll": _roll,
    "odds": lambda: odds(parse(typed("dice"))),
    "try": _try,
}
