"""A game's own forms: options that belong together, and lists of like tables, such as enemies."""

from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass
from typing import Any

from pbp.desk.fields.config_values import (
    child,
    filled,
    require_unchanged,
    with_value,
    write_control,
)
from pbp.desk.fields.controls import Control, field_control, hint_for
from pbp.desk.web.forms import entered, form_text
from pbp.desk.web.wording import language, show_at
from pbp.errors import PbpError
from pbp.games.protocol import AnyGame, OptionList
from pbp.messages import _
from pbp.render.writer import Writer

MAX_NEW_ROWS = 100


@dataclass(frozen=True)
class Row:
    name: str
    entry: Mapping[str, Any]
    """As it stands in the config."""
    usual: list[Control]
    rarer: list[Control]
    removal: Control

    @property
    def controls(self) -> list[Control]:
        return [*self.usual, *self.rarer]


@dataclass(frozen=True)
class Rows:
    spec: OptionList
    title: str
    item: str
    stored: list[Row]
    new: list[Row]


@dataclass(frozen=True)
class GameForm:
    key: str
    title: str
    hint: str
    controls: list[Control]
    lists: list[Rows]
    leading: bool

    @property
    def is_changed(self) -> bool:
        rows = (row for each in self.lists for row in each.stored + each.new)
        return any(one.changed for one in (*self.controls, *(one for row in rows for one in row.controls)))


def game_forms(game: AnyGame, writer: Writer, config: Mapping[str, Any] | None = None) -> list[GameForm]:
    """With no `config` they are a new game's, and hold the defaults."""
    forms = []
    for form in game.option_forms(language()):
        controls = [field_control(writer, field, ("options",)) for field in form.fields]
        lists = [
            _rows(writer, spec, child(child(config, "options"), spec.key), offered=form.leading)
            for spec in form.lists
        ]
        title, hint = writer.label(form.key), hint_for(writer, form.key)
        controls = filled(controls, config, fixed_defaults=False) if config else controls
        forms.append(GameForm(form.key, title, hint, controls, lists, form.leading))
    return forms


def _rows(writer: Writer, spec: OptionList, stored: Any, *, offered: bool) -> Rows:
    """With `offered`, an empty list shows a blank row."""

    def row(place: str, entry: Mapping[str, Any]) -> Row:
        path = ("options", spec.key, place)
        controls = [field_control(writer, field, path) for field in (*spec.fields, *spec.rarer)]
        values = [child(entry, control.path[-1]) for control in controls]
        controls = [
            one if value is None else with_value(one, value)
            for one, value in zip(controls, values, strict=True)
        ]
        removal = Control((*path, "remove"), _("Remove"), "false", "flag")
        usual = len(spec.fields)
        return Row(".".join(path), entry, controls[:usual], controls[usual:], removal)

    naming = spec.fields[0].key
    entries = (
        [{naming: name, **one} for name, one in stored.items()] if spec.named and stored else stored or []
    )
    # A row may be written as a list, in the order of its fields.
    keys = [field.key for field in spec.fields]
    entries = [one if isinstance(one, Mapping) else dict(zip(keys, one, strict=False)) for one in entries]
    # New rows are numbered apart, so that one added meanwhile in another tab takes nobody's place.
    sent = sum(f"options.{spec.key}.new{index}.{naming}" in entered() for index in range(MAX_NEW_ROWS))
    count = min(max(sent + (form_text("redraw") == spec.key), offered and not entries), MAX_NEW_ROWS)
    return Rows(
        spec,
        writer.label(spec.key),
        writer.label(spec.item),
        [row(f"row{index}", entry) for index, entry in enumerate(entries)],
        [row(f"new{index}", {}) for index in range(count)],
    )


def write_lists(config: MutableMapping[str, Any], form: GameForm) -> None:
    for rows in form.lists:
        kept = [(row, entry) for row in rows.stored + rows.new if (entry := _entry(row))]
        table = _by_name(rows, kept) if rows.spec.named else [entry for _row, entry in kept]
        for place, (row, _entry_of_row) in zip(
            table if rows.spec.named else range(len(kept)), kept, strict=True
        ):
            show_at(f"options.{rows.spec.key}.{place}", row.name)
        if [entry for _row, entry in kept] != [row.entry for row in rows.stored]:
            options = config.setdefault("options", {})
            for written in [key for key in options if key.lower() == rows.spec.key]:
                del options[written]
            if table:
                options[rows.spec.key] = table


def _entry(row: Row) -> dict[str, Any]:
    """Empty if the row is removed or blank."""
    if row.removal.changed or any(control.changed for control in row.controls):
        for control in row.controls:  # The row may now be another one.
            if control.sent is not None:
                require_unchanged(control)
    entry = dict(row.entry)
    for control in row.controls:
        if control.changed:
            write_control({"options": {str(control.path[1]): {control.path[2]: entry}}}, control)
    return {} if row.removal.changed else entry


def _by_name(rows: Rows, kept: list[tuple[Row, dict[str, Any]]]) -> dict[str, Any]:
    table, naming = {}, rows.spec.fields[0].key
    for row, entry in kept:
        name = entry.get(naming)
        if not name or name in table:
            raise PbpError(_("Give each one a name of its own."), field=row.usual[0].name)
        table[name] = {key: value for key, value in entry.items() if key != naming}
    return table
