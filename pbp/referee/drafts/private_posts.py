"""Messages to one player: what the game has for their eyes alone, and the GM's prod."""

import json
from collections import defaultdict
from typing import Any

from pbp.referee.drafts.drafting import compose, withdraw
from pbp.referee.drafts.play import turn_title
from pbp.referee.drafts.questions import account_of
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def draft_private_events(table: Table) -> None:
    """Each account gets every event of its seat once, so a replacement is told all that went before."""
    turn = table.turn
    if not (events := _events(turn)):
        return
    told = {
        (draft.who, draft.to): int(draft.topic)
        for past in map(table.turn_at, range(1, turn.number + 1))
        for draft in past.posted
        if draft.kind == "private"
    }
    for who, own in events.items():
        account, waiting = account_of(turn, who), turn.waiting_for(who, "private")
        news = own[told.get((who, account), 0) :]
        if not (account and news):
            withdraw(table, waiting)
        elif not (waiting and (waiting.to, waiting.topic) == (account, str(len(own)))):
            context = {"state": turn.state, "who": who, "events": news}
            writer = table.writer(turn)
            compose(
                table,
                "private",
                writer,
                context,
                deadline=turn.deadline,
                who=who,
                to=account,
                topic=str(len(own)),
            )


def draft_prod(table: Table, who: str) -> None:
    turn = table.turn
    context = {"turn_title": turn_title(table, turn), "who": who}
    compose(
        table, "prod", table.writer(turn), context, deadline=turn.deadline, who=who, to=account_of(turn, who)
    )


def told_in_private(table: Table, language: str) -> dict[str, str]:
    """For the GM: each player's private events so far, in words."""
    turn = table.turn
    writer = table.writer(turn, language=language)
    return {
        who: writer.plain(f"{table.game.name}/private.j2", state=turn.state, who=who, events=own).strip()
        for who, own in _events(turn).items()
    }


def _events(turn: Turn) -> dict[str, list[Any]]:
    events: dict[str, list[Any]] = defaultdict(list)
    for event in json.loads(turn.opened.standing.private_events):
        events[event["to"]].append(event)
    return events
