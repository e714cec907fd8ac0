"""Whose order stands, and what the GM must be asked: posts, deadlines and rulings, added up."""

import hmac
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache, partial
from random import Random
from typing import Any, Literal

from pbp.errors import PbpError
from pbp.games.protocol import Actor, Advice
from pbp.language.reading import Problem
from pbp.referee.orders.amendments import amended, answered, completions, refitted, repeated
from pbp.referee.orders.deciding import deciding_post
from pbp.referee.orders.readings import Content, ReadPost, read_posts
from pbp.referee.store.journal import PUBLIC, Ruling
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

NOT_AN_ORDER = "likely"
"""The key of a refusal that sets aside a likely reading."""
Untimely = Literal["late", "maybe_late", "which_turn", "which_game", "went_back", "locked"]


@dataclass(frozen=True)
class Question:
    kind: Literal["unclear", "untimely", "unordered", "incomplete"]
    """An untimely order is accepted or refused; the others are answered with an order."""
    problems: tuple[Problem, ...]
    source: ReadPost | None = None

    @property
    def readings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(reading for problem in self.problems for reading in problem.readings))


@dataclass(frozen=True)
class Slot:
    actor: Actor
    order: Any = None
    origin: Literal["post", "gm", "standing", "missing", "unclear", "late"] = "missing"
    """Where the order came from, or why there is none."""
    source: ReadPost | None = None
    posts: tuple[ReadPost, ...] = ()
    """Every post that counts, in the order of posting."""
    question: Question | None = None
    advice: Advice = Advice()  # noqa: RUF009
    seed: str = ""
    decisive: bool = False
    """Their post ended the turn, so no later post of anyone's counts."""
    likely_from: tuple[ReadPost, ...] = ()
    """The posts whose likely reading the order rests on. A person must see it before the summary goes out."""

    @property
    def likely(self) -> bool:
        return self.order is not None and bool(self.likely_from)

    @property
    def who(self) -> str:
        return self.actor.who

    @property
    def awaited(self) -> bool:
        return self.actor.expected and self.actor.run_by == "player" and self.order is None


def tally(table: Table, turn: Turn) -> list[Slot]:
    if turn.number == 0 or turn.phase == "over":
        return []
    posts = _posts_by_actor(table, turn)
    slots = _slots(table, turn, posts)
    if turn.procedure.interim_every is None:
        return slots
    last = deciding_post(
        table.game, turn, _in_order_of_posting([one for slot in slots for one in slot.posts])
    )
    if not last:
        return slots
    firsts = [
        one.first
        for one in _in_order_of_posting(
            [_dated_from_its_meaning(versions) for own in posts.values() for versions in own]
        )
    ]
    ahead = set(firsts[: firsts.index(last.first) + 1])
    posts = defaultdict(
        list,
        {who: [versions for versions in own if versions[0].number in ahead] for who, own in posts.items()},
    )
    return [replace(slot, decisive=slot.who == last.content.who) for slot in _slots(table, turn, posts)]


def standing_in_order(slots: list[Slot]) -> list[Slot]:
    """Those with an order, in the order of posting, after any that the GM entered."""
    posted = _in_order_of_posting([slot.source for slot in slots if slot.source])
    places = {one.content.who: place for place, one in enumerate(posted)}
    return sorted(
        (slot for slot in slots if slot.order is not None), key=lambda slot: places.get(slot.who, -1)
    )


def _slots(table: Table, turn: Turn, posts: dict[str, list[list[ReadPost]]]) -> list[Slot]:
    # Bots must not be predictable, yet must learn nothing of the secret or the dice.
    secret = table.record.secret(turn.number)
    whims = cache(lambda who: Random(hmac.digest(secret, f"whim {who}".encode(), "sha256")))
    standing = table.game.standing_orders(turn.state, whims)
    holds = turn.rolled.unclear_holds if turn.rolled else table.unclear_holds
    slots = []
    for actor in table.game.actors(turn.state):
        slot = _Count(table, turn, actor).slot(posts[actor.who])
        if slot.order is None and not slot.question and actor.who in standing:
            slot = replace(slot, order=standing[actor.who], origin="standing")
        slot = _advised(table, turn, slot)
        slots.append(_held(slot, turn.procedure.sealed) if holds and turn.frozen else slot)
    return slots


def _posts_by_actor(table: Table, turn: Turn) -> dict[str, list[list[ReadPost]]]:
    """Each post as the list of its versions."""
    posts: dict[str, dict[tuple[str, str], list[ReadPost]]] = defaultdict(lambda: defaultdict(list))
    for one in read_posts(table, turn):
        posts[one.content.who][one.version.channel, one.version.post.id].append(one)
    return defaultdict(list, {who: list(own.values()) for who, own in posts.items()})


def questions(slots: list[Slot]) -> list[Slot]:
    return [slot for slot in slots if slot.question]


def _advised(table: Table, turn: Turn, slot: Slot) -> Slot:
    if slot.order is None:
        if slot.actor.run_by == "gm" and slot.actor.expected and not slot.question:
            return replace(slot, question=Question("unordered", (Problem("unordered"),)))
        return slot
    advice = table.game.advise(turn.state, slot.who, slot.order)
    if advice.questions and not slot.question:
        return replace(
            slot, order=None, origin="unclear", question=Question("incomplete", advice.questions, slot.source)
        )
    return replace(slot, advice=advice)


def _held(slot: Slot, sealed: bool) -> Slot:
    """In an unattended game a player's question answers itself: what is unclear or late does not count."""
    if not slot.question or slot.actor.run_by == "gm" or (sealed and slot.question.kind == "incomplete"):
        return slot
    only_likely = all(problem.code == "replaces" for problem in slot.question.problems)
    if only_likely or (slot.question.kind == "untimely" and slot.origin != "unclear"):
        return replace(slot, question=None)
    return replace(slot, question=None, order=None, origin="unclear", source=None, advice=Advice())


class _Count:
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
        turned_down = {ruling.source for ruling in self.answers if ruling.kind == "refuse"}
        self.refused = {
            (one.version.post.id, one.content.meaning)
            for versions in posts
            for one in versions
            if one.number in turned_down
        }
        for versions in _without_pasted_copies(posts):
            faults = [
                self._fault(one, before) for one, before in zip(versions, [None, *versions], strict=False)
            ]
            timely = [one for one, fault in zip(versions, faults, strict=True) if not fault]
            if timely and not timely[-1].version.gone:
                counted.append(_dated_from_its_meaning(timely))
            before, latest = timely[-1].content if timely else Content(), _dated_from_its_meaning(versions)
            if faults[-1] and latest.content.meaning != before.meaning:
                if not self._answer(latest):
                    untimely.append((faults[-1], latest))
                elif faults[-1] in ("late", "maybe_late") and latest.content.reading.status != "none":
                    set_aside = True
        counted = _in_order_of_posting(counted)
        slot = Slot(
            self.actor,
            origin="late" if set_aside else "missing",
            posts=tuple(counted),
            seed=next((one.content.seed for one in reversed(counted) if one.content.seed), ""),
        )
        for ruling in self.typed:
            slot = self._with_order(replace(slot, origin="gm"), ruling.value, None)
        for one in counted:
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
        if any(self.actor.who in lock.locked and one.number > lock.through for lock in self.turn.rulings):
            return "locked"
        if deadline is None or version.seen <= deadline + self.grace:
            return None
        written = post.edited_at if post.edited or previous else post.time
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
            _Count(self.table, last, self.actor).slot(_posts_by_actor(self.table, last)[self.actor.who]).order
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
        if earlier and _edited_since(earlier, one) and not refused:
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
        post = one.version.post
        written = post.edited_at if post.edited or one.number != one.first else post.time
        if not (self.entered and written) or self._answer(one) == "accept":
            return False
        return written + timedelta(seconds=post.time_step) <= self.entered.at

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


def _dated_from_its_meaning(versions: list[ReadPost]) -> ReadPost:
    """The last version, under the number of the first to say the same: mending a typo asks nothing anew."""
    latest = versions[-1]
    for one in reversed(versions):
        if one.content.meaning != versions[-1].content.meaning:
            break
        latest = replace(latest, number=one.number)
    return replace(latest, first=versions[0].number)


def _in_order_of_posting(posts: list[ReadPost]) -> list[ReadPost]:
    """By the forum's times where every post has one, else as first seen."""
    timed = all(one.version.post.time for one in posts)
    return sorted(posts, key=lambda one: (one.version.post.time if timed else datetime.min, one.first))


def _edited_since(earlier: ReadPost, later: ReadPost) -> bool:
    edit, posted = earlier.version.post.edited_at, later.version.post
    last_word = posted.edited_at or posted.time
    seen_to_change = earlier.number > max(earlier.first, later.number)
    unseen_edit = earlier.number == earlier.first and earlier.version.seen >= later.version.seen
    return seen_to_change or bool(unseen_edit and edit and last_word and edit > last_word)


def _without_pasted_copies(posts: list[list[ReadPost]]) -> list[list[ReadPost]]:
    """A post that was both pasted and polled counts once, as the forum has it."""

    def likeness(one: ReadPost) -> set[object]:
        time = one.version.post.time
        signs = (one.content.text.strip(), time and time.timestamp() // 60)
        return {(one.version.channel == PUBLIC, sign) for sign in signs if sign}

    polled = {
        sign for versions in posts for one in versions if not one.version.pasted for sign in likeness(one)
    }
    return [
        versions
        for versions in posts
        if not (all(one.version.pasted for one in versions) and likeness(versions[-1]) & polled)
    ]
