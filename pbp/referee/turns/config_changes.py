"""Taking up what the GM changed in the config. A rolled turn keeps the terms that it was rolled under."""

from itertools import takewhile

from pbp.referee.setup.config import Seat, Terms
from pbp.referee.store.journal import Configured, Departed, Opened, Standing, dump
from pbp.referee.store.table import Table
from pbp.referee.turns.chains import fit_chain

_CONFIRMED = "restart confirmed"


def begin(table: Table, terms: Terms) -> None:
    """Set the game up, or up again, before its opening post."""
    state = table.game.start(terms.setup())
    table.write(Opened(Standing(dump(state), dump(terms)), table.now(), table.now()))


def adopt_config(table: Table) -> None:
    turn = table.turn
    if turn.number == 0:
        changed = turn.terms != table.config.terms()
        # A record of format 1 has no root, and keeps its chain for as long as it keeps its terms.
        if not turn.closed and (changed or table.record.recall("root")):
            fit_chain(table.record, table.config, table.folder)
        if changed and not turn.closed:
            begin(table, table.config.terms())
        return
    if turn.phase != "over" and table.channel(turn) != table.next_channel:
        table.note("channel_waits")
    _record_departures(table)
    if turn.phase not in ("open", "frozen") or turn.terms == table.config.terms():
        return
    before, after = turn.terms, keeping_handles(turn.terms, table.config.terms())
    if before == after:
        return
    restarts = table.game.restarts(turn.state, before.setup(), after.setup())
    if restarts and not restart_is_confirmed(table):
        table.note("restart_waits")
        return
    if restarts:
        table.record.remember(_CONFIRMED, None)
        table.rule("config", key="restart")
    table.write(Configured(dump(after)))
    _state = table.turn.state  # A change that the game refuses is refused here, and nothing is written.
    accounts = {seat.who: seat.account for seat in before.players}
    for seat in after.players:
        if accounts.get(seat.who) != seat.account:
            table.rule("account", who=seat.who, value=seat.account)
    sheets = {seat.who: seat.sheet for seat in after.players}
    refitted = any(seat.sheet != sheets.get(seat.who) for seat in before.players)
    if not restarts and (before.options != after.options or refitted):
        table.rule("config")


def _record_departures(table: Table) -> None:
    """At the moment of the change, which after the roll is a turn before it is taken up."""
    turn, staying = table.turn, {seat.account for seat in table.config.players}
    for seat in turn.terms.players:
        if seat.account and seat.account not in staying:
            entries = reversed([*table.turn_at(turn.number - 1).entries, *turn.entries])
            since = takewhile(lambda entry: not isinstance(entry, Configured), entries)
            if not any(isinstance(one, Departed) and one.account == seat.account for one in since):
                table.write(Departed(seat.account, seat.who, table.now(), table.record.last_version()))


def would_restart(table: Table) -> bool:
    """Whether the config, once it is taken up, throws the position away."""
    turn = table.turn
    after = keeping_handles(turn.terms, table.config.terms())
    return bool(turn.number or turn.closed) and table.game.restarts(
        turn.state, turn.terms.setup(), after.setup()
    )


def confirm_restart(table: Table) -> None:
    table.record.remember(_CONFIRMED, repr(table.config.options))


def restart_is_confirmed(table: Table) -> bool:
    return bool(table.record.recall(_CONFIRMED) == repr(table.config.options))


def keeping_handles(before: Terms, after: Terms) -> Terms:
    """A player whose name was changed keeps the handle that their dice are labelled with."""
    named, known = ({seat.who for seat in terms.players} for terms in (after, before))
    gone = [(place, seat) for place, seat in enumerate(before.players) if seat.who not in named]
    come = [(place, seat) for place, seat in enumerate(after.players) if seat.who not in known]
    pairs = [(_likeness(old, new, was == now), old.who, new.who) for was, old in gone for now, new in come]
    handles: dict[str, str] = {}
    for likeness, old, new in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness and new not in handles and old not in handles.values():
            handles[new] = old
    players = tuple(
        seat.model_copy(update={"handle": handles[seat.who]}) if seat.who in handles else seat
        for seat in after.players
    )
    return after.model_copy(update={"players": players})


def _likeness(old: Seat, new: Seat, in_place: bool) -> int:
    """0 for two characters. A bot has no account to be known by, so it is known by its place on the list."""
    same_account = old.account == new.account and (bool(old.account) or in_place)
    signs = 3 * (old.name == new.name) + 2 * same_account
    return signs and signs + 2 * in_place
