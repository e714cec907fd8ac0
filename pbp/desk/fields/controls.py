"""Settings as a form: each control knows its place in the config, and how its value is typed."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from pbp.desk.web.forms import entered
from pbp.desk.web.labels import CHOICES, HINTS, LABELS
from pbp.errors import PbpError
from pbp.forum.profiles import Profiles
from pbp.games.protocol import AnyGame, Field
from pbp.messages import Wordable
from pbp.render.writer import Writer

Kind = Literal["text", "number", "flag", "list", "lines", "counter", "prose", "zone"]
Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Control:
    path: Path
    label: Wordable | str
    value: str = ""
    kind: Kind = "text"
    hint: Wordable | str = ""
    choices: tuple[tuple[str, Wordable | str], ...] = ()
    """Each value, with its label."""
    suggestions: str = ""
    """The id of the page's list of likely values."""
    placeholder: str = ""
    likely: tuple[str, ...] = ()
    """A list of likely values that is its own."""
    blank: str = ""
    """What is saved for an emptied box, if not the default."""

    @property
    def name(self) -> str:
        return ".".join(map(str, self.path))

    @property
    def sent(self) -> str | None:
        """None if the form had no such control. A flag is sent as "false", and again as "true" if ticked."""
        text = entered().get(self.name)
        return None if text is None else text.strip()

    @property
    def was(self) -> str:
        """What it held when its page was drawn."""
        return entered().get(f"was.{self.name}", self.value).strip()

    @property
    def changed(self) -> bool:
        return self.sent not in (None, self.was)

    @property
    def shown(self) -> str:
        return (self.sent or "") if self.changed else self.value


def hint_for(writer: Writer, key: str) -> str:
    with suppress(PbpError):
        return writer.phrase("hints", key)
    return ""


def field_control(writer: Writer, field: Field, parent: Path) -> Control:
    def label(choice: str) -> Wordable | str:
        own = f"{field.key}_{choice}"
        return next((text for key in (own, choice) if (text := writer.label(key)) != key), choice or "—")

    return Control(
        (*parent, field.key),
        writer.label(field.key),
        field.value,
        "text" if field.kind == "button" else field.kind,
        hint_for(writer, field.hint or field.key),
        tuple((choice, label(choice)) for choice in field.choices),
        likely=field.suggestions,
        blank=field.blank,
    )


def _control(name: str, kind: Kind = "text", suggestions: str = "") -> Control:
    path: Path = tuple(int(step) if step.isdigit() else step for step in name.split("."))
    key = name if name in LABELS else str(path[-1])
    choices = tuple(CHOICES.get(key, {}).items())
    return Control(path, LABELS[key], "", kind, HINTS.get(key, ""), choices, suggestions)


def game_controls() -> list[Control]:
    return [_control("title"), _control("language")]


def thread_controls() -> list[Control]:
    return [_control("forum.thread"), _control("forum.gm", suggestions="authors")]


def engine_controls(profiles: Profiles) -> list[Control]:
    engine = _control("forum.engine")
    return [
        replace(engine, choices=(*engine.choices, *((name, name) for name in profiles.names()))),
        _control("forum.timezone", "zone", suggestions="zones"),
    ]


def forum_controls(profiles: Profiles) -> list[Control]:
    return [
        _control("forum.login"),
        *engine_controls(profiles),
        _control("forum.date_order"),
        _control("forum.max_length", "number"),
        _control("forum.gap", "number"),
        _control("forum.cookies"),
    ]


def order_controls() -> list[Control]:
    return [
        _control("orders.via"),
        _control("orders.tag"),
        _control("orders.unclear"),
        _control("beacon"),
        _control("checker"),
    ]


def schedule_controls() -> list[Control]:
    return [
        _control("schedule.deadline"),
        _control("schedule.timezone", "zone", suggestions="zones"),
        *(_control(f"schedule.{key}") for key in ("min_window", "grace", "remind_before", "poll")),
        _control("schedule.close_early", "flag"),
    ]


def unattended_controls() -> list[Control]:
    return [
        _control("orders.read_back", "flag"),
        _control("auto_post", "flag"),
        _control("auto_rolls", "flag"),
        _control("notify", "lines"),
        _control("relays", "lines"),
    ]


def vocabulary_controls(game: AnyGame, writer: Writer) -> list[Control]:
    return [
        Control(("vocabulary", concept), writer.phrase("concepts", concept), kind="list")
        for concept in game.concepts()
    ]


def option_controls(game: AnyGame, writer: Writer) -> list[Control]:
    return [field_control(writer, field, ("options",)) for field in game.option_fields()]


def account_control(seat: int) -> Control:
    return _control(f"players.{seat}.account", suggestions="authors")


def person_controls(seat: int) -> list[Control]:
    return [
        _control(f"players.{seat}.name"),
        _control(f"players.{seat}.gender"),
        _control(f"players.{seat}.aliases", "list"),
        _control(f"players.{seat}.private_thread"),
    ]


def sheet_controls(game: AnyGame, writer: Writer, seat: int) -> list[Control]:
    return [field_control(writer, field, ("players", seat, "sheet")) for field in game.sheet_fields(seat)]
