"""Which draft the GM means, and which version of it they were shown."""

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, _
from pbp.referee.orders.latecomers import may_be_out
from pbp.referee.store.journal import Draft, Progress
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.chains import own_ids


def chosen_draft(table: Table, which: str = "") -> Draft:
    """The waiting draft with this revision or kind, or the weightiest."""
    pending = table.turn.pending
    found = [draft for draft in pending if which in ("", draft.revision, draft.kind)]
    if found:
        return found[0]
    if which and pending:
        listed = ", ".join(f"{draft.kind} {draft.revision}" for draft in pending)
        raise PbpError(
            ByFrontEnd(
                terminal=_(
                    'The draft "{which}" has changed or was posted. Look at what is waiting now: {drafts}.',
                    which=which,
                    drafts=listed,
                ),
                desk=_("That draft has changed or was posted. Look at what is waiting now."),
            )
        )
    raise PbpError(
        _("No draft is waiting."), ByFrontEnd(terminal=_("`pbp status` says what the game is waiting for."))
    )


def shown_draft(table: Table, which: str = "") -> Draft:
    """The draft that the GM is about to read or copy. The record keeps which version that was."""
    draft = chosen_draft(table, which)
    if last_shown(table.turn, draft) != draft:
        table.write(Progress("shown", draft.revision, table.now()))
    return draft


def _versions(turn: Turn, draft: Draft) -> list[tuple[Draft, bool]]:
    """Each drafting or showing of this unposted post: the version, and whether it was shown."""
    versions: list[tuple[Draft, bool]] = []
    for entry in turn.entries:
        one = turn.drafts[entry.revision] if isinstance(entry, Draft | Progress) else None
        if one and (one.kind, one.who) == (draft.kind, draft.who):
            step = entry.step if isinstance(entry, Progress) else "drafted"
            if step == "posted":
                versions.clear()
            elif step in ("drafted", "shown"):
                versions.append((one, step == "shown"))
    return versions


def last_shown(turn: Turn, draft: Draft) -> Draft | None:
    return next((one for one, shown in reversed(_versions(turn, draft)) if shown), None)


def plays_alike(one: Draft, other: Draft) -> bool:
    """They differ at most in their wording and their deadline, which a notice can mend."""
    return (one.block, one.outcome, one.channel) == (other.block, other.outcome, other.channel)


def outdated_copy(turn: Turn) -> Draft | None:
    """A post that the GM was shown and may have pasted, and that has since been changed or withdrawn."""
    for draft in reversed(turn.all(Draft)):
        if draft.outcome and (shown := last_shown(turn, draft)):
            waiting = turn.waiting(draft.kind)
            if not (waiting and (plays_alike(shown, waiting) or turn.has_left(waiting))):
                return shown
    return None


def pasted_version(table: Table, waiting: Draft, *, on_screen: bool) -> Draft:
    """The version that the GM has pasted, if that can be told. `on_screen`: they are looking at `waiting`."""
    turn = table.turn
    pasted = last_shown(turn, waiting)
    if turn.has_left(waiting) or not (pasted or waiting.outcome):
        return waiting
    if not pasted:  # Its file has been there for the taking since it was first drafted.
        ids = own_ids(table)
        pasted = next(one for one, _shown in _versions(turn, waiting) if one.block and one.block.game in ids)
        alike = plays_alike(pasted, waiting)
        as_good = pasted.deadline == waiting.deadline and not may_be_out(table)
        if as_good if alike else on_screen:
            return waiting
    if not plays_alike(pasted, waiting):
        raise PbpError(
            _("The draft has changed since you could have copied it, so nothing was marked."),
            ByFrontEnd(
                _(
                    "If you posted the earlier text, say `pbp approve --draft {revision}`: that code stands "
                    "in its line that begins with pbp. If not, `pbp draft` shows the new one.",
                    revision=pasted.revision,
                ),
                _("Copy it again, or say which text you posted."),
            ),
        )
    return pasted


def require_unchanged(table: Table, waiting: Draft) -> None:
    """pbp does not send, unseen, something other than what the GM was shown."""
    shown = last_shown(table.turn, waiting)
    if shown and not plays_alike(shown, waiting) and not table.turn.has_left(waiting):
        raise PbpError(
            _("The draft has changed since you were shown it, so nothing was posted."),
            ByFrontEnd(terminal=_("`pbp draft` shows the new one.")),
        )
