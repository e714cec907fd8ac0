"""Recognising the tool's own posts in the thread, and opening the next turn when they stand there."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from pbp.forum.posts import Post
from pbp.language.text import bare
from pbp.referee.drafts.drafting import next_deadline
from pbp.referee.drafts.lost_posts import lasting_notes, unseen_posts, watched_turns
from pbp.referee.intake.catch_up import rebuild
from pbp.referee.orders.accounts import Accounts
from pbp.referee.orders.counting import Slot, questions, tally
from pbp.referee.orders.latecomers import latecomers, may_answer
from pbp.referee.orders.readings import ReadPost, read_versions
from pbp.referee.proof.block import Marker, find_markers
from pbp.referee.store.journal import Draft, Moved, Opened, Progress, dump
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn
from pbp.referee.turns.chains import keep_promise, own_ids
from pbp.referee.turns.progress import inherit
from pbp.render.dialects import dialect
from pbp.render.preview import shown_text

CLOCK_SLACK = timedelta(minutes=10)
_SPOILER = re.compile(r"\[spoiler\b.*?\[/spoiler\]", re.I | re.S)
_SIGNS = re.compile(r"\((?:c|r|tm)\)|[©®™]", re.I)
"""MyBB and Discourse draw the one for the other."""


def recognise(table: Table, posts: Sequence[Post], *, pasted: bool) -> None:
    accounts, ids, astray = Accounts(table, table.turn), own_ids(table), {}
    standing: dict[str, dict[int, Post]] = defaultdict(dict)
    for index, post in enumerate(posts):
        for marker in find_markers(post.text) or _lost_marker(table, post):
            if marker.game not in ids:
                continue
            turn, draft = _draft_of(table, marker.revision)
            if not accounts.is_gm(post):
                if (
                    draft
                    and not turn.seen(draft)
                    and draft not in turn.posted
                    and table.turn.waiting(draft.kind)
                ):
                    table.note("wrong_account", post.author, draft.kind)
                    astray[draft.revision] = post.author
                continue
            if not draft and marker.part == 1:
                draft = rebuild(table, marker, [one for one in posts[index:] if accounts.is_gm(one)])
            if draft and 1 <= marker.part <= len(draft.parts):
                _see(table, turn, draft, marker.part, post, pasted)
                standing[draft.revision].setdefault(marker.part, post)
    if not pasted:
        table.record.remember("astray", astray)
    _settle_mended(table, standing, pasted)


def _settle_mended(table: Table, standing: dict[str, dict[int, Post]], pasted: bool) -> None:
    """`standing` holds the parts of each revision that are in the thread now. A paste may be an old one."""
    for note in () if pasted else table.turn.notes:
        turn, draft = _draft_of(table, note.key)
        if not draft:
            continue
        parts = standing.get(draft.revision, {})
        if note.code == "two_versions":
            mended = not parts
        elif note.code == "post_edited":
            mended = all(
                number in parts and parts[number].text.startswith(first.text)
                for number, first in turn.seen(draft).items()
            )
        else:
            mended = note.code == "post_differs" and _is_intact(draft, parts)
        if mended:
            table.settle(note.code, note.name, note.key)


def _lost_marker(table: Table, post: Post) -> list[Marker]:
    """A draft pasted without its last line has still told its secret, and is known by its seal."""
    if "seal: " not in post.text:
        return []
    return [
        Marker(table.id, draft.kind, draft.turn, draft.revision, len(draft.parts), len(draft.parts))
        for draft in (*table.turn.pending, *table.turn.posted, *unseen_posts(table))
        if draft.block and f"seal: {draft.block.seal}" in post.text
    ][:1]


def _draft_of(table: Table, revision: str) -> tuple[Turn, Draft | None]:
    # An erratum is kept with the turn after its own.
    for turn in (table.turn_at(number + later) for number in watched_turns(table) for later in (1, 0)):
        if revision in turn.drafts:
            return turn, turn.drafts[revision]
    return table.turn, None


def _see(table: Table, turn: Turn, draft: Draft, part: int, post: Post, pasted: bool) -> None:
    first = turn.seen(draft).get(part)
    if first:
        # A forum may merge the GM's next post into this one, which is no edit.
        edited = draft.block and first.id == post.id and not post.text.startswith(first.text)
        # Nor is unfolding a spoiler before the next copy.
        edited = edited and not (
            post.is_text and draft.dialect == "dmam" and _holds_all_of(post, draft, part)
        )
        # Nor is putting back what the first paste lacked.
        if edited and (_holds_all_of(first, draft, part) or not _holds_all_of(post, draft, part)):
            _report(table, "post_edited", draft)
        return
    table.write(Progress("seen", draft.revision, table.now(), part, post), turn.number)
    turn = table.turn_at(turn.number)
    seen = turn.seen(draft)
    if len(seen) == len(draft.parts):
        _see_whole(table, turn, draft, post, pasted)
        # Only now, so that the note stands with the turn that this post opens.
        if draft.block and not _is_intact(draft, seen):
            _report(table, "post_differs", draft)


def _see_whole(table: Table, turn: Turn, draft: Draft, post: Post, pasted: bool) -> None:
    earliest, latest = _when_posted(table, draft, post)
    if draft in turn.posted:
        if (
            turn.number + 1 == table.turn.number
            and draft == turn.summary
            and post.time
            and earliest > draft.at
        ):
            _narrow_opening(table, earliest, latest)
    elif turn.number == table.turn.number and not (draft.kind == "erratum" and turn.first_roll):
        mark_posted(table, turn, draft, earliest, latest)
    elif draft.outcome and turn.summary and not turn.seen(turn.summary) and not table.turn.first_roll:
        # The GM approved one draft by hand but pasted another: the thread's is the one that players have.
        mark_posted(table, turn, draft, earliest, latest)
    elif draft.outcome:
        _report(table, "two_versions", draft)
    if (
        not pasted
        and post.time
        and post.time_step > 1
        and not post.edited
        and not _plausible(table, draft, post)
    ):
        table.note("wrong_zone", key=table.config.forum_zone)


def _narrow_opening(table: Table, earliest: datetime, latest: datetime) -> None:
    """The thread tells when a summary that was approved by hand really appeared."""
    table.record.remember("opened between", [table.turn.number, earliest.isoformat(), latest.isoformat()])


def opened_between(table: Table) -> tuple[datetime, datetime]:
    turn = table.turn
    number, *moments = table.record.recall("opened between", [None])
    if number == turn.number:
        return datetime.fromisoformat(moments[0]), datetime.fromisoformat(moments[1])
    first = turn.all(Opened)[0]
    return first.earliest, first.latest


def _report(table: Table, code: str, draft: Draft) -> None:
    table.note(code, str(draft.turn), draft.revision)


def _is_intact(draft: Draft, parts: dict[int, Post]) -> bool:
    whole = len(parts) == len(draft.parts)
    return whole and all(_holds_all_of(post, draft, number) for number, post in parts.items())


def _holds_all_of(post: Post, draft: Draft, part: int) -> bool:
    """The GM may add words when pasting; none may go missing."""
    source = draft.parts[part - 1]
    if post.is_text and draft.dialect == "dmam":  # A copy lacks what is folded.
        source = _SPOILER.sub("", source)
    return not _words(shown_text(source, dialect(draft.dialect))) - _words(post.text)


def _words(text: str) -> Counter[str]:
    return Counter(bare(_SIGNS.sub(" ", text)).split())


def _plausible(table: Table, draft: Draft, post: Post) -> bool:
    written = post.edited_at if post.edited else post.time
    step = timedelta(seconds=post.time_step)
    return written is not None and draft.at - step - CLOCK_SLACK <= written <= table.now() + CLOCK_SLACK


def _when_posted(table: Table, draft: Draft, post: Post) -> tuple[datetime, datetime]:
    written, now = post.edited_at if post.edited else post.time, table.now()
    if written is None or not _plausible(table, draft, post):
        return min(draft.at, now), now
    return min(written, now), min(written + timedelta(seconds=post.time_step - 1), now)


def mark_posted(table: Table, turn: Turn, draft: Draft, earliest: datetime, latest: datetime) -> None:
    """The whole draft is in the thread. If it ends a turn, the next one opens."""
    read_versions(table, turn)
    unanswered = questions(tally(table, turn)) if draft.kind == "summary" and not turn.summary else []
    late = _unweighed(table, turn, draft)
    newest = next(one for one in reversed(turn.all(Draft)) if one.kind == draft.kind)
    table.write(Progress("posted", draft.revision, latest), turn.number)
    table.tell("posted", draft.kind)
    if draft.kind == "handover" and draft.topic == table.config.forum.gm:
        inherit(table)
    if not draft.outcome:
        return
    if draft.kind == "opening":
        keep_promise(table, draft)
    opened = Opened(
        draft.outcome.standing, earliest, latest, draft.deadline, draft.beacon_round, draft.channel
    )
    if draft.kind == "erratum" and turn.beacon_round:
        opened = replace(opened, beacon_round=turn.beacon_round)
    table.write(opened, draft.turn + 1)
    for note in lasting_notes(turn):
        if note not in table.turn.notes:
            table.write(note)
    if _substance(newest) != _substance(draft):
        _report(table, "stale_draft", draft)
    # The copy that drafted a rebuilt summary had the GM's answers.
    answered = draft.block.orders if draft.rebuilt and draft.block else {}
    _carry_over(table, turn, draft, late, [slot for slot in unanswered if slot.who not in answered])
    if opened.standing.over or (draft.kind == "erratum" and not draft.deadline):
        return
    too_soon = draft.deadline is None or draft.deadline - latest < table.config.schedule.min_window
    if too_soon and (later := next_deadline(table)):
        table.write(Moved(later))
        table.tell("moved" if draft.deadline else "deadline_unknown")


def _substance(draft: Draft) -> object:
    return draft.block and (
        draft.block.orders,
        draft.block.requests,
        draft.block.seals,
        draft.block.rulings,
        draft.block.position,
    )


def _unweighed(table: Table, turn: Turn, draft: Draft) -> list[ReadPost]:
    """The posts that this draft knows nothing of, whatever was ruled or reopened after it."""
    if draft.kind not in ("opening", "summary") or draft.rebuilt or turn.summary:
        return []
    end = len(turn.entries) - turn.entries[::-1].index(draft)
    return latecomers(table, Turn(turn.number, table.game, turn.entries[:end]))


def _carry_over(table: Table, turn: Turn, draft: Draft, late: list[ReadPost], unanswered: list[Slot]) -> None:
    """An order that came after the roll never vanishes in silence, and never slides into the new turn."""
    carried = set()
    for one in late:
        version, content = one.version, one.content
        played = draft.block.orders.get(content.who) if draft.block else None
        # The GM may have pasted the summary long before saying so, and this be an answer to it.
        if may_answer(one, turn):
            carried.add(content.who)
            again = dump(replace(version, doubtful=turn.number > 0))
            table.record.add_version(table.turn.number, version.channel, version.post.id, again)
        elif content.reading.status == "unclear" or content.reading.order not in (None, played):
            table.note("too_late", content.who)
    for slot in unanswered:
        if slot.who not in carried:
            table.note("too_late", slot.who)
