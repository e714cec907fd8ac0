"""The Russian desk shows no English sentence, config key, file path or terminal command."""

import ast
import copy
import re
from pathlib import Path

import pytest

import pbp
from pbp.games.registry import game_names
from pbp.messages import catalogue
from pbp.referee.setup.config import Config, ForumSettings, OrderSettings, ScheduleSettings, Seat
from tests.desk.visitor import Page, Visitor

SOURCE = Path(pbp.__file__).parent
MODELS = (Config, ForumSettings, OrderSettings, ScheduleSettings, Seat)
KEYS = [key for model in MODELS for key in model.model_fields if key != "cookies"]
FOREIGN = re.compile(
    r"\b(?!pbp\b)[A-Za-z]{2,},? (?!pbp\b)[a-z]{2,}\b"  # Two English words running.
    r"|`|\bpbp [a-z]|(?<![\w-])--[a-z]|\bcron"  # A command.
    rf"|\b(?:{'|'.join(KEYS)}|[a-z]+_[a-z_]+)\b"  # A config key.
    r"|\w\.(?:toml|j2|md|sqlite3|txt|py)\b|/tmp/|\{(?:path|folder|file)\}"  # A file.
)
TERMINAL_ONLY = ("cli/", "scheduling/", "terminal.py", "demo.py", "server.py", "served_games.py")
HAND_WRITTEN = ("forum/profiles/", "render/library.py", "tools/cases.py", "dice/rolls.py", "pbp/files.py")
"""These name the place in a profile, a template or another file that the GM brought."""
JUNK = "чепуха, 0 :"


def foreign(text):
    text = re.sub(r"Ответ форума: [^|]*|cookies\.txt", "", text)  # Its own words, and a format's name.
    text = re.sub(r"\{(?!path|folder|file)\w+\}|\w+://\S*", "…", text)
    return [text[max(found.start() - 40, 0) : found.end() + 40] for found in FOREIGN.finditer(text)]


def desk_messages(node):
    """The English of each message under `node`, but for a `ByFrontEnd`'s terminal side."""
    children = list(ast.iter_child_nodes(node))
    name = getattr(getattr(node, "func", None), "id", "")
    if name == "ByFrontEnd":
        children = [*node.args[1:], *(one for one in node.keywords if one.arg == "desk")]
    elif name in ("_", "ngettext") and isinstance(node.args[0], ast.Constant):
        yield node.args[0].value
    for child in children:
        yield from desk_messages(child)


def test_every_refusal_and_note_that_the_desk_can_show():
    found = {}
    for path in SOURCE.rglob("*.py"):
        if not any(part in path.as_posix() for part in TERMINAL_ONLY + HAND_WRITTEN):
            for english in desk_messages(ast.parse(path.read_text("utf-8"))):
                russian = catalogue("ru").gettext(english)
                if "proof" in path.parts:  # A verdict quotes the lines of a proof block.
                    russian = re.sub("`(?!pbp)[^`]*`", "…", russian)
                if foreign(russian):
                    found[f"{path.relative_to(SOURCE)}: {english}"] = russian
    assert not found, "\n".join(f"{place}: {text}" for place, text in found.items())


def read_by_the_gm(page):
    """Without the posts, which are for the players, and notation, which is the same in every language."""
    tree = copy.deepcopy(page.tree)
    for skipped in tree.cssselect("script, textarea, pre, code, .preview, .language, option[value=en]"):
        skipped.drop_tree()
    attributes = tree.xpath("//@placeholder | //@title | //@aria-label | //@data-confirm")
    return " | ".join([*(" ".join(text.split()) for text in tree.itertext() if text.strip()), *attributes])


class Walk:
    def __init__(self, desk):
        self.desk, self.found, self.refusals, self.tried = desk, set(), set(), set()

    def read(self, page):
        assert page.status in (200, 422), (page.path, page.text)
        self.found.update(foreign(read_by_the_gm(page)))
        self.refusals.add(page.error)
        return page

    def visit(self, *names):
        for name in names:
            self.blunder(self.read(self.desk.open(name)))

    def blunder(self, page):
        """Send each form with nonsense in each box, one box at a time. A kind of box is tried once."""
        for form in page.tree.forms:
            for box in form.cssselect("input[name]:not([type]), input[type=url], textarea[name]"):
                kind = form.fields.get("usual"), re.sub(r"\d+", "", box.name)
                if kind not in self.tried and kind[0] not in ("end", "handover") and not self.is_free(box):
                    self.tried.add(kind)
                    data = dict(form.form_values()) | {box.name: JUNK}
                    response = page.client.post(form.action, data=data, follow_redirects=True)
                    self.read(Page(page.client, response))

    @staticmethod
    def is_free(box):
        """Nonsense there is no mistake."""
        return box.name.split(".")[-1] in ("title", "gm", "name", "account", "login", "role", "reason")


@pytest.mark.parametrize("game", game_names())
def test_every_page_of_a_practice_game_and_every_mistake_on_it(tmp_path, game):
    walk = Walk(desk := Visitor(tmp_path))
    start = walk.read(desk.open("/new?lang=ru")).submit("start", game=game)
    walk.read(walk.read(start).submit("details"))
    label = start.texts("h1")[0].partition(": ")[2].partition(" шаг")[0]
    turn = walk.read(walk.read(desk.open("/")).submit("practise", label))
    desk.game = turn.path.rpartition("/")[0]
    for _turn in range(2):
        walk.read(desk.open("turn").submit("step", "Закрыть ход сейчас"))
        walk.read(desk.open("/"))
        while (draft := walk.read(desk.open("draft"))).tree.cssselect("button[value=approve]"):
            form = draft.tree.cssselect("button[value=approve]")[0].xpath("ancestor::form")[0]
            assert (
                walk.read(draft.submit(form.fields["form"], draft.texts("button[value=approve]")[0])).error
                == ""
            )
    walk.visit("turn", "history", "settings?seat=0", *(["/tools"] * (game == "war")))
    walk.read(desk.open("settings").submit("archive").submit("archive", "Да, продолжить"))
    walk.read(desk.open("turn"))
    walk.read(desk.open("settings").submit("delete"))
    assert not walk.found, "\n".join(sorted(walk.found))
    assert len(walk.refusals) > 10


def test_a_game_on_a_forum_through_its_troubles(new_club, tmp_path):
    club = new_club(language="ru", login=True, orders={"via": "messages"}).begin().play()
    walk = Walk(desk := Visitor(club.folder, club.clock))
    club.whisper("Ваня", "иду на 3 или на 4")
    club.whisper("Маша", "Ну что же, пожалуй, побегу на 5, раз такое дело")
    club.whisper("Леня", "бросок", subject="привет")
    walk.read(desk.open("turn?lang=ru").submit("step", "Проверить форум"))
    club.close()
    walk.visit("/", "turn", "draft")
    walk.read(desk.open("settings").submit("login", password="не тот"))
    walk.read(desk.open("settings").submit("forum", forum__thread=club.forum.thread_url + "99"))
    walk.read(desk.open("turn").submit("step", "Проверить форум"))
    walk.read(desk.open("/"))
    backup = {"backup": ("копия.zip", desk.client.get(f"{desk.game}/backup.zip").data)}
    asked = walk.read(desk.open("/").submit("restore", files=backup))
    assert "Нужен ваш пароль" in walk.read(asked.submit("restore", "Да, продолжить")).text
    (club.folder / "config.toml").write_text("game = ")
    club.folder.rename(tmp_path / "двор")
    desk = Visitor(tmp_path, club.clock)
    desk.open("/?lang=ru")
    walk.read(desk.open("/"))
    assert not walk.found, "\n".join(sorted(walk.found))
