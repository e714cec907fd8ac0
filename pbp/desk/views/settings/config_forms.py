"""The config as forms: the referee's own settings, then the game's."""

from typing import Any

import tomlkit

from pbp.desk.fields import controls
from pbp.desk.fields.config_values import filled, write_changes
from pbp.desk.fields.controls import Control
from pbp.desk.fields.option_forms import GameForm, game_forms, write_lists
from pbp.desk.web.forms import confirmed, form_text
from pbp.desk.web.game_pages import Act
from pbp.desk.web.sections import Section
from pbp.desk.web.wording import language, tell
from pbp.forum.profiles import Profiles
from pbp.messages import _
from pbp.referee.gm import config_editing
from pbp.referee.status import Overview, send_test_notification
from pbp.referee.store import Table


def _forms(table: Table) -> tuple[dict[str, list[Control]], list[GameForm]]:
    writer, config = table.writer(table.turn, language=language()), table.config.model_dump()
    sections = {
        "game": controls.game_controls(),
        "schedule": controls.schedule_controls(),
        "orders": controls.order_controls(),
        "options": controls.option_controls(table.game, writer),
        "vocabulary": controls.vocabulary_controls(table.game, writer),
        "unattended": controls.unattended_controls(),
        "forum": controls.thread_controls() + controls.forum_controls(Profiles(table.folder)),
    }
    ours = {name: filled(section, config) for name, section in sections.items() if section}
    return ours, game_forms(table.game, writer, config)


def _context(table: Table, view: Overview) -> dict[str, Any]:
    return dict(zip(("sections", "game_forms"), _forms(table), strict=True))


def _save(table: Table) -> None:
    (sections, own_forms), before = _forms(table), table.config.schedule

    def edit(document: tomlkit.TOMLDocument) -> None:
        for section in (*sections.values(), *(form.controls for form in own_forms)):
            write_changes(document, section)
        for form in own_forms:
            write_lists(document, form)

    config_editing.edit_config(table, edit, confirmed=confirmed())
    tell(_("Saved."))
    after, turn = table.config.schedule, table.turn
    if (
        (before.deadline, before.timezone) != (after.deadline, after.timezone)
        and turn.deadline
        and not turn.rolled
    ):
        tell(
            _(
                "The new schedule applies from the next turn. This one keeps the deadline that the players "
                "were told: {moment}. You can extend it on the Turn page.",
                moment=table.writer(turn, language=language()).when(turn.deadline),
            ),
            "warning",
        )


def _test_notification(table: Table) -> None:
    if form_text("notify").split() != list(table.config.notify):
        _save(table)
    send_test_notification(table)
    tell(_("A test notification is sent."))


SECTION = Section[Act](
    "settings/config_forms.html", {"save": _save, "test_notification": _test_notification}, _context
)
