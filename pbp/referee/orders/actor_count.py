"""One actor's posts, deadlines and rulings, added up to an order or a question."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Any, Literal

from pbp.errors import PbpError
from pbp.games.protocol import Actor
from pbp.language.reading import Problem
from pbp.referee.orders.amendments import amended, answered, completions, refitted, repeated
from pbp.referee.orders.readings import Content, ReadPost
from pbp.referee.orders.slot import Question, Slot
from pbp.referee.orders.versions import (
    dated_from_its_meaning,
    edited_since,
    in_order_of_posting,
    posts_by_actor,
    under_a_likely_edit,
    without_pasted_copies,
)
from pbp.referee.store.journal import Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

NOT_AN_ORDER = "likely"
"""The key of a refusal that sets aside a likely reading."""
Untimely = Literal["late", "maybe_late", "which_turn", "which_game", "went_back", "locked"]


class Count:
    """One actor's posts and rulings."""

    def __init__(self, table: Table, turn: Turn, actor: Actor) -> None:
        self.table, self.game, self.turn, self.actor = table, table.game, turn, actor
        self.grace = turn.frozen.grace if turn.frozen else table.config.schedule.grace
        rulings = [ruling for ruling in turn.rulings if ruling.who == actor.who]
        entered = [one for one in rulings if one.kind == "order"]
        self.entered: Ruling | None = entered[-1] if entered else None
        self.typed = entered if self.game.told_in_prose else entered[-1:]
        self.answers = [ruling for ruling in rulings if ruling.kind in ("accept", "refuse", "order")]
        self.superseded = self.entered.through if self.entered and not self.game.told_in_prose else 0
        self.refused: set[tuple[str, object]] = set()
        """Each post that was refused as late, and what it said. More time does not bring that back."""

    def slot(self, posts: list[list[ReadPost]]) -> Slot:
        counted, untimely, set_aside = [], [], False
        overwritten: dict[int, list[ReadPost]] = {}
        turned_down = {ruling.source for ruling in self.answers if ruling.kind == "refuse"}
        self.refused = {
            (one.version.post.id, one.content.meaning)
            for versions in posts
            for one in versions
            if one.number in turned_down
        }
        for versions in without_pasted_copies(posts):
            faults = [
                self._fault(one, before) for one, before in zip(versions, [None, *versions], strict=False)
            ]
            timely = [one for one, fault in zip(versions, faults, strict=True) if not fault]
            if timely and not timely[-1].version.gone:
                counted.append(dated_from_its_meaning(timely))
                overwritten[counted[-1].first] = under_a_likely_edit(timely)
            before, latest = timely[-1].content if timely else Content(), dated_from_its_meaning(versions)
            if faults[-1] and latest.content.meaning != before.meaning:
                if not self._answer(latest):
                    untimely.append((faults[-1], latest))
                elif faults[-1] in ("late", "maybe_late") and latest.content.reading.status != "none":
                    set_aside = True
        counted = in_order_of_posting(counted)
        slot = Slot(
            self.actor,
            origin="late" if set_aside else "missing",
            posts=tuple(counted),
            seed=next((one.content.seed for one in reversed(counted) if one.content.seed), ""),
        )
        for ruling in self.typed:
            slot = self._with_order(replace(slot, origin="gm"), ruling.value, None)
        for one in (version for post in counted for version in (*overwritten[post.first], post)):
            if one.number > self.superseded:
                slot = self._with_post(slot, self._in_context(slot, one))
        for fault, one in untimely:
            slot = self._with_untimely(slot, fault, one)
        return slot

    def _answer(self, one: ReadPost) -> str | None:
        """What the GM said on first being asked about it."""
        return next((ruling.kind for ruling in self.answers if ruling.through >= one.number), None)

    def _fault(self, one: ReadPost, previous: ReadPost | None) -> Untimely | None:
        if self._answer(one) == "accept":
            return None
        version, post = one.version, one.version.post
        deadline, frozen = self.turn.deadline, self.turn.frozen
        if version.foreign:
            return "which_game"
        if version.doubtful:
            return "which_turn"
        if version.reverted:
            return "went_back"
        if one.is_answer and not (self.turn.rolled and version.seen > self.turn.rolled.at):
            return None  # It only picks among the readings of a post that came in time.
        if (frozen and one.number > frozen.through) or (post.id, one.content.meaning) in self.refused:
            return "late"
        locks = (lock for lock in self.turn.rulings if self.actor.who in lock.locked)
        if any(
            one.number > lock.through and not _written_before(lock, one, bool(previous)) for lock in locks
        ):
            return "locked"
        if deadline is None or version.seen <= deadline + self.grace:
            return None
        written = post.edited_at if previous else post.last_written
        if previous and written == previous.version.post.edited_at:  # An old mark does not date a new edit.
            written = None
        if written is None or version.gone or not self.turn.trusts_forum_times:
            return "maybe_late"
        if written > deadline:
            return "late"
        return None if written + timedelta(seconds=post.time_step - 1) <= deadline else "maybe_late"

    def _with_order(self, slot: Slot, canonical: str, source: ReadPost | None) -> Slot:
        try:
            order = self.game.parse_order(self.turn.state, slot.who, canonical)
        except PbpError:
            problem = Problem("no_longer_fits", details={"order": canonical})
            return replace(slot, question=Question("unclear", (problem,), source))
        question = None if self.game.stands_alone(order) or (source and source.is_answer) else slot.question
        whole = order if slot.order is None else self.game.combine(slot.order, order)
        likely = (
            *(() if whole == order else slot.likely_from),
            *([source] if source and self._is_likely(source) else ()),
        )
        return replace(
            slot,
            order=whole,
            origin="post" if source else "gm",
            source=source,
            question=question,
            likely_from=likely,
        )

    def _is_likely(self, one: ReadPost) -> bool:
        """The GM who accepts a late post has seen how it reads."""
        accepted = any(ruling.kind == "accept" and ruling.source == one.number for ruling in self.answers)
        return not (one.content.reading.sure or accepted)

    def _in_context(self, slot: Slot, one: ReadPost) -> ReadPost:
        """With what the player's earlier posts tell of one that gives no whole order."""
        reading, parse = one.content.reading, partial(self.game.parse_order, self.turn.state, slot.who)
        may_answer = not one.is_answer and (
            one.content.private or self.table.channel(self.turn).via == "public"
        )
        offered = slot.question.readings if slot.question and may_answer else ()
        if answer := answered(reading, one.content.text, offered):
            reading = answer
        elif reading.fragment and slot.order is not None:
            reading = refitted(reading, str(slot.order), parse)
        elif reading.problems and reading.problems[0].code == "repeat":
            earlier = self._last_order() if slot.order is None else slot.order
            reading = reading if earlier is None else repeated(reading, str(earlier), parse)
        return replace(one, content=replace(one.content, reading=reading))

    def _last_order(self) -> Any:
        if self.turn.number < 2:
            return None
        last = self.table.turn_at(self.turn.number - 1)
        return (
            Count(self.table, last, self.actor).slot(posts_by_actor(self.table, last)[self.actor.who]).order
        )

    def _with_post(self, slot: Slot, one: ReadPost) -> Slot:
        reading = one.content.reading
        refused = any(ruling.kind == "refuse" and ruling.through >= one.number for ruling in self.answers)
        if reading.status == "unclear":
            question = slot.question if refused else Question("unclear", reading.problems, one)
            return replace(slot, origin="unclear" if slot.order is None else slot.origin, question=question)
        likely = self._is_likely(one)
        if reading.order is None or (likely and self._is_dismissed(one)):
            return slot
        earlier, later = slot.source, self._with_order(slot, reading.order, one)
        if fuller := self._fuller(slot, reading.order, one, later):
            problem = Problem("only_a_part", readings=(*fuller, reading.order))
            question = Question("unclear", (problem,), one)
            return slot if refused else replace(slot if likely else later, question=question)
        if later.order == slot.order or self.game.told_in_prose:
            return slot if likely and not (slot.question or slot.likely) else later
        both = (str(slot.order), str(later.order))
        if likely and slot.order is not None and not self._only_adds(slot, reading.order, later):
            asked = slot.question.problems if slot.question else ()
            problem = Problem("replaces", readings=both)
            return slot if refused else replace(slot, question=Question("unclear", (*asked, problem), one))
        if earlier and edited_since(earlier, one) and not refused:
            return replace(
                later, question=Question("unclear", (Problem("edited_earlier", readings=both),), earlier)
            )
        if slot.origin == "gm" and self._before_the_gms_order(one):
            question = Question("unclear", (Problem("before_the_gm", readings=both),), one)
            return slot if refused else replace(slot, question=question)
        return later

    def _is_dismissed(self, one: ReadPost) -> bool:
        return any(ruling.key == NOT_AN_ORDER and ruling.through >= one.number for ruling in self.answers)

    def _only_adds(self, slot: Slot, canonical: str, later: Slot) -> bool:
        """An order and a side remark stand together, whichever comes first."""
        pair = (slot.order, self.game.parse_order(self.turn.state, slot.who, canonical))
        return not all(map(self.game.stands_alone, pair)) and bool(
            completions(str(slot.order), [str(later.order)])
        )

    def _fuller(self, slot: Slot, order: str, one: ReadPost, later: Slot) -> list[str]:
        """What the post orders if it only clears up, or changes, a part of the one before it."""
        found = []
        if slot.question and slot.question.kind == "unclear":
            offered = slot.question.readings
            found = [] if order in offered else completions(order, offered)
        elif slot.order is not None and one.content.reading.amends:
            found = amended(str(slot.order), order, partial(self.game.parse_order, self.turn.state, slot.who))
        return [reading for reading in found if reading != str(later.order)]

    def _before_the_gms_order(self, one: ReadPost) -> bool:
        """The GM entered an order while this older post had not yet been read."""
        if not self.entered or self._answer(one) == "accept":
            return False
        return _written_before(self.entered, one, one.number != one.first)

    def _with_untimely(self, slot: Slot, fault: Untimely, one: ReadPost) -> Slot:
        reading = one.content.reading
        if (
            reading.order
            and not one.content.requests
            and not slot.question
            and self._with_order(slot, reading.order, one).order == slot.order
        ):
            return slot
        unanswered = slot.question.problems if slot.question else ()
        withdrawn = reading.status == "none" and not one.content.requests and fault != "went_back"
        problem = Problem(
            "withdrawn_late" if withdrawn else fault,
            readings=(reading.order,) if reading.order else (),
        )
        origin = "late" if slot.origin == "missing" and reading.status != "none" else slot.origin
        return replace(
            slot, origin=origin, question=Question("untimely", (problem, *reading.problems, *unanswered), one)
        )


def _written_before(ruling: Ruling, one: ReadPost, is_edit: bool) -> bool:
    """By the forum's date, however late it was read."""
    post = one.version.post
    written = post.edited_at if is_edit else post.last_written
    return written is not None and written + timedelta(seconds=post.time_step) <= ruling.at
