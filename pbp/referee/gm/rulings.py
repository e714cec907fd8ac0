"""What a GM can do to a running game. Each act is logged, and the summary lists it."""

from pbp.errors import PbpError, suggest
from pbp.language.text import bare, live_words, visible
from pbp.messages import ByFrontEnd, _
from pbp.referee.drafts.drafting import withdraw
from pbp.referee.drafts.short_posts import draft_handover
from pbp.referee.drafts.summaries import last_word, unposted_corrections
from pbp.referee.gm.acts import (
    act,
    checked_reason,
    not_while,
    ruling_reason,
)
from pbp.referee.gm.config_editing import restore_options
from pbp.referee.gm.entered_orders import actors_named, understand
from pbp.referee.gm.own_rolls import roll_typed
from pbp.referee.orders.counting import NOT_AN_ORDER, Question
from pbp.referee.orders.review import doubts
from pbp.referee.proof.block import find_markers, has_block
from pbp.referee.setup.people import find_person
from pbp.referee.store.journal import Prose, Ruling
from pbp.referee.store.table import Table

MAX_PROSE = 100_000


def enter_order(table: Table, name: str, text: str, reason: str = "") -> None:
    """Enter an order for a character or a group, or settle a question with one."""
    with act(table, "open", "frozen", "rolled") as slots:
        asked = {slot.who for slot in slots if slot.question and not table.turn.rolled}
        # Mending a doubtful reading explains itself, and the summary still says if the dice were in view.
        asked |= {who for who, found in doubts(table, slots).items() if found}
        for who in actors_named(table, table.turn, name):
            order, evident = understand(table, table.turn, who, text), who in asked
            why, words = ruling_reason(table, reason, self_evident=evident), live_words(text).strip()
            table.rule(
                "order",
                why,
                who=who,
                value=order,
                words=words if table.game.told_in_prose and words != order else "",
            )
            roll_typed(table, who, words)


def answer(table: Table, name: str, *, accept: bool, reason: str = "") -> None:
    """Count a late order, or set aside a late or unclear post, or one that only looked like an order."""
    with act(table, "open", "frozen", "rolled") as slots:
        who = actors_named(table, table.turn, name)[0]
        slot = next(slot for slot in slots if slot.who == who)
        question = slot.question
        if slot.likely and not (question or accept):
            table.rule("refuse", ruling_reason(table, reason, self_evident=True), who=who, key=NOT_AN_ORDER)
            return
        if not question:
            raise PbpError(
                _("There is no question about {who}.", who=who),
                ByFrontEnd(terminal=_("`pbp status` lists the open ones.")),
            )
        if question.kind != "untimely" and (accept or question.kind != "unclear" or not question.source):
            raise PbpError(
                ByFrontEnd(
                    terminal=_('This question is settled with an order: pbp order "{who}" "ORDER".', who=who),
                    desk=_("This question is settled by entering an order for {who}.", who=who),
                )
            )
        evident = not accept or table.turn.phase != "rolled"
        late = question.source.number if question.source and question.kind == "untimely" else 0
        table.rule(
            "accept" if accept else "refuse",
            ruling_reason(table, reason, self_evident=evident),
            who=who,
            key=_doubt(table, who, question),
            source=late,
        )


def _doubt(table: Table, who: str, question: Question) -> str:
    """What the GM has ruled on, so that the summary says no worse of the player than is known."""
    if question.kind != "untimely" or not question.source:
        return "unclear"
    fault = question.problems[0].code
    asked = any(draft.kind == "question" and draft.who == who for draft in table.turn.posted)
    if fault in ("late", "maybe_late") and asked:
        return "answer"
    if fault == "maybe_late":
        return "undated" if question.source.version.pasted else "maybe late"
    return {"late": "late", "withdrawn_late": "withdrawal", "locked": "locked"}.get(fault, "old")


def override(table: Table, name: str, key: str, value: str, reason: str = "") -> None:
    """Change the position that this turn is played from. `name` is empty for the whole game's fields."""
    with act(table, "open", "frozen", "rolled"):
        if unposted_corrections(table):
            raise not_while("held_up")
        turn, key = table.turn, key.strip().lower()
        fields = table.game.fields(turn.state)
        owners = {field.who for field in fields}
        who = name if name in owners else find_person(name, table.people(turn)).handle
        own = {field.key: field for field in fields if field.who == who}
        if key not in own:
            if not who and any(field.key == key for field in fields):
                raise PbpError(
                    ByFrontEnd(
                        terminal=_('"{key}" is a character\'s field. Say whose, with --for NAME.', key=key)
                    )
                )
            known = list(own) or [field.key for field in fields]
            raise PbpError(
                _('{who} has no field "{key}".', who=who or _("The game"), key=key),
                suggest(key, known),
                ByFrontEnd(terminal=_("`pbp set` lists them all.")),
            )
        typed = " ".join(visible(value).split())
        field = own[key]
        why = ruling_reason(table, reason, self_evident=field.routine)
        table.rule(
            "override", why, who=who, key=key, value=typed, private=field.private, routine=field.routine
        )


def undo(table: Table, number: int | None = None, reason: str = "") -> None:
    """Take back a ruling of this turn: the last, unless a number is given."""
    with act(table, "open", "frozen", "rolled", "over"):
        turn = table.turn
        chosen = [ruling for ruling in undoable(table) if number in (None, ruling.number)]
        if not chosen:
            raise PbpError(
                _("This turn has no such ruling that can be taken back."),
                ByFrontEnd(terminal=_("`pbp status` lists its rulings.")),
            )
        table.rule(
            "undo",
            ruling_reason(table, reason, self_evident=not turn.first_roll),
            value=str(chosen[-1].number),
        )
        if chosen[-1].is_restart:
            restore_options(table)


def undoable(table: Table) -> list[Ruling]:
    """Not what players have already been told: a deadline they plan by, or a posted erratum."""
    turn = table.turn
    untold = not turn.rolled and bool(turn.announced != turn.deadline or turn.waiting("notice"))
    erratum = turn.waiting("erratum")
    corrections = [] if erratum and turn.has_left(erratum) else unposted_corrections(table)
    timing = [ruling for ruling in turn.rulings if ruling.kind in ("extend", "pause", "resume")]
    return [
        ruling
        for ruling in ([] if turn.closed else turn.rulings)
        if ruling.kind in ("order", "accept", "refuse", "override", "reveal")
        or (untold and ruling in timing[-1:])
        or ruling.is_restart
        or ruling in corrections
    ]


def correct(table: Table, name: str, text: str, reason: str) -> None:
    """Play the last posted turn again with another order and the same dice, and draft the erratum."""
    with act(table, "open", "frozen", "over"):
        current = table.turn
        if current.first_roll:
            raise not_while("rolled")
        if current.number < 2:
            raise PbpError(_("No turn has been posted yet, so there is none to correct."))
        if any(ruling.kind == "override" for ruling in current.rulings):
            raise PbpError(
                _("The present position has been overridden."),
                ByFrontEnd(
                    terminal=_("Undo that first (`pbp undo`), or mend it with `pbp set`."),
                    desk=_("Take those changes back first, or mend the position by hand."),
                ),
            )
        if (erratum := current.waiting("erratum")) and current.has_left(erratum):
            raise not_while("held_up")
        reason = checked_reason(reason, required=True)
        turn, standing = table.turn_at(current.number - 1), last_word(table, current.number - 1)
        assert standing and standing.block
        if turn.procedure.sealed:
            raise PbpError(
                _(
                    "That turn's orders are sealed and its results have gone out in private, "
                    "so it cannot be played again."
                )
            )
        for who in actors_named(table, turn, name):
            order = understand(table, turn, who, text)
            if standing.block.orders.get(who) == order:
                raise PbpError(
                    _(
                        'That reads as "{order}", which is the order that {who} had, '
                        "so the turn would play the "
                        "same. Nothing was changed.",
                        who=who,
                        order=order,
                    )
                )
            table.rule("correct", reason, who=who, value=order)


def set_prose(table: Table, text: str) -> None:
    """The GM's own words, in the forum's markup, for this turn's summary. They survive every redraft."""
    with act(table, "unopened", "open", "frozen", "rolled", "closed"):
        turn = table.turn
        if (summary := turn.waiting("opening", "summary")) and turn.has_left(summary):
            raise not_while("closed")
        prose = visible(text).strip()
        if len(prose) > MAX_PROSE:
            raise PbpError(
                _("The prose is over {limit} characters. Shorten it.", limit=MAX_PROSE), field="prose"
            )
        if has_block(prose) or find_markers(prose):
            raise PbpError(
                _(
                    "The prose holds one of pbp's own marker or proof lines, which would spoil the post. "
                    "Remove that line."
                ),
                field="prose",
            )
        if prose != turn.prose:
            table.write(Prose(prose))


def hand_over(table: Table, account: str) -> None:
    """Draft the notice that names the next GM. An empty name takes an unposted notice back.

    A posted one is mended by another, which may name the present GM, until the heir has taken the game up.
    """
    turn, account = table.turn, " ".join(visible(account).split())
    if turn.phase != "open":
        raise not_while(turn.phase if turn.number else "unopened")
    if account and (not bare(account) or (account == table.config.forum.gm and not turn.heir)):
        raise PbpError(_("Give the forum account of the new GM, which is not your own."), field="account")
    if account:
        draft_handover(table, account)
        if table.fed_by_pastes and table.via != "public":
            table.tell("paste_first")
    else:
        withdraw(table, turn.waiting("handover"))
