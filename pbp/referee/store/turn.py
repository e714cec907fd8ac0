"""A turn as its journal entries add up: open, frozen, rolled, posted."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import cached_property
from itertools import takewhile
from typing import Any, Literal, TypeVar

from pbp.dice.beacon import round_time
from pbp.forum.posts import Post
from pbp.games.protocol import AnyGame, Procedure
from pbp.referee.setup.config import Terms
from pbp.referee.store.false_marks import without_false_marks
from pbp.referee.store.journal import (
    Configured,
    Draft,
    DraftKind,
    Entry,
    Frozen,
    Inherited,
    Moved,
    Note,
    Opened,
    Progress,
    Prose,
    Rolled,
    Ruling,
    Settled,
    load,
)

Phase = Literal["open", "frozen", "rolled", "posted", "over"]
END = "end"
"""The key of a pause with which the GM ended the game."""
Kind = TypeVar("Kind", bound=Entry)


class Turn:
    """Turn 0 has no orders: it is born rolled, and its summary is the opening post."""

    def __init__(self, number: int, game: AnyGame, entries: Sequence[Entry]) -> None:
        self.number = number
        self.entries = without_false_marks(entries)
        self._game = game

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [entry for entry in self.entries if isinstance(entry, kind)]

    def last(self, kind: type[Kind]) -> Kind | None:
        return next(reversed(self.all(kind)), None)

    @property
    def opened(self) -> Opened:
        return self.all(Opened)[-1]

    @cached_property
    def rolled(self) -> Rolled | None:
        """None again while the turn is reopened."""
        rolled = None
        for entry in self._in_force:
            if isinstance(entry, Rolled):
                rolled = entry
            elif isinstance(entry, Ruling) and entry.kind == "reopen":
                rolled = None
        return rolled

    @property
    def first_roll(self) -> Rolled | None:
        """From then on the GM knows the dice, and they stay whatever is reopened."""
        return next(iter(self.all(Rolled)), None)

    @property
    def prose(self) -> str:
        return prose.text if (prose := self.last(Prose)) else ""

    @property
    def notes(self) -> list[Note]:
        """Those whose cause still stands."""
        notes: dict[Note, None] = {}
        for entry in self.entries:
            if isinstance(entry, Note):
                notes[entry] = None
            elif isinstance(entry, Settled):
                notes.pop(entry.note, None)
        return list(notes)

    @property
    def trusts_forum_times(self) -> bool:
        """A doubt that arises after the roll changes no order."""
        until_roll = takewhile(lambda entry: entry is not self.rolled, self.entries)
        return not any(isinstance(entry, Note) and entry.code == "wrong_zone" for entry in until_roll)

    @property
    def phase(self) -> Phase:
        if self.summary:
            return "posted"
        if self.rolled:
            return "rolled"
        if self.opened.standing.over or self.ended:
            return "over"
        return "frozen" if self.frozen else "open"

    # Rulings

    @cached_property
    def rulings(self) -> list[Ruling]:
        """Those in force."""
        return [entry for entry in self._in_force if isinstance(entry, Ruling)]

    @cached_property
    def _in_force(self) -> list[Entry]:
        """Without rulings that were undone, or that came after the draft that the GM posted."""
        entries = list(self.entries)
        if summary := self.summary:
            end = len(entries) - entries[::-1].index(summary)
            entries[end:] = [entry for entry in entries[end:] if not isinstance(entry, Ruling)]
        undone = {entry.value for entry in entries if isinstance(entry, Ruling) and entry.kind == "undo"}
        kept: list[Entry] = []
        restarts: set[str] = set()  # Terms that came between a restart and its undoing go with it.
        for entry in entries:
            if isinstance(entry, Ruling) and str(entry.number) in undone:
                restarts |= {str(entry.number)} if entry.is_restart else set()
            elif not (restarts and isinstance(entry, Configured)):
                kept.append(entry)
                restarts -= {entry.value} if isinstance(entry, Ruling) and entry.kind == "undo" else set()
        return kept

    @cached_property
    def frozen(self) -> Frozen | None:
        """More time thaws a turn."""
        frozen = None
        for entry in self._in_force:
            if isinstance(entry, Frozen):
                frozen = entry
            elif isinstance(entry, Opened | Moved) or (
                isinstance(entry, Ruling) and entry.kind in ("extend", "pause", "reopen")
            ):
                frozen = None
        return frozen

    @cached_property
    def deadline(self) -> datetime | None:
        """None while the game is paused, when it is over, and in a game with no deadlines."""
        deadline, paused = None, False
        for entry in self._in_force:
            if isinstance(entry, Opened | Moved):
                deadline = entry.deadline
            elif isinstance(entry, Ruling) and entry.moment:
                deadline, paused = entry.moment, False
            elif isinstance(entry, Ruling) and entry.kind == "pause":
                paused = True
        return None if paused else deadline

    @property
    def ended(self) -> bool:
        """By the GM, and not by the rules."""
        timing = [ruling for ruling in self.rulings if ruling.kind in ("pause", "resume")]
        return bool(timing) and timing[-1].key == END

    @property
    def paused(self) -> bool:
        timing = [one.kind for one in self.rulings if one.kind in ("extend", "pause", "resume")]
        return self.phase == "open" and timing[-1:] == ["pause"]

    @cached_property
    def beacon_round(self) -> int | None:
        return self.round_before(None)

    @property
    def beacon_precedes_deadline(self) -> bool:
        return bool(self.beacon_round and self.deadline and round_time(self.beacon_round) < self.deadline)

    def round_before(self, notice: Draft | None) -> int | None:
        """A later round counts only if it was announced before the earlier one was out."""
        number = None
        for entry in self.entries:
            if isinstance(entry, Opened):
                number = entry.beacon_round
            elif isinstance(entry, Progress) and entry.step == "posted" and number:
                draft = self.drafts[entry.revision]
                if draft == notice:
                    break
                if draft.kind == "notice" and self._posted_at(draft, entry.at) < round_time(number):
                    number = draft.beacon_round or number
        return number

    def _posted_at(self, notice: Draft, marked: datetime) -> datetime:
        """`verify` goes by the thread, so the thread overrules the GM's word, whether earlier or later."""
        at = next((step.at for step in self.steps("missed", notice)), marked)
        for step in self.steps("seen", notice):
            if (post := step.post) and post.time:
                at = min(step.at, max(at, post.time))
                written = post.time + timedelta(seconds=post.time_step - 1)
                if not post.edited and written >= notice.at:
                    at = min(at, written)
        return at

    @property
    def announced(self) -> datetime | None:
        """The deadline that the thread last heard of."""
        deadline = None
        for entry in self.entries:
            if isinstance(entry, Opened) or (isinstance(entry, Moved) and entry.quietly):
                deadline = entry.deadline
            elif isinstance(entry, Progress) and entry.step == "posted":
                deadline = (
                    draft.deadline if (draft := self.drafts[entry.revision]).kind == "notice" else deadline
                )
        return deadline

    # The position

    @cached_property
    def terms(self) -> Terms:
        configured = next((one for one in reversed(self._in_force) if isinstance(one, Configured)), None)
        return load(Terms, configured.terms if configured else self.opened.standing.terms)

    @property
    def state(self) -> Any:
        """The position that the turn is played from, with the GM's changes."""
        return self._changes[0]

    @property
    def overridden(self) -> Mapping[int, tuple[Any, Any]]:
        """The position before and after each override that stands, by the ruling's number."""
        return self._changes[1]

    @cached_property
    def _changes(self) -> tuple[Any, Mapping[int, tuple[Any, Any]]]:
        state = load(self._game.state_type, self.opened.standing.state)
        setup, steps = load(Terms, self.opened.standing.terms).setup(), {}
        for entry in self._in_force:
            if isinstance(entry, Configured):
                earlier, setup = setup, load(Terms, entry.terms).setup()
                state = self._game.amend(state, earlier, setup)
            elif isinstance(entry, Ruling) and entry.kind == "override":
                before, state = state, self._game.change(state, entry.who, entry.key, entry.value)
                steps[entry.number] = before, state
        return state, steps

    @property
    def procedure(self) -> Procedure:
        return self._game.procedure(self.state)

    def is_near_deadline(self, now: datetime, lead: timedelta) -> bool:
        """In a turn that is itself longer than `lead`."""
        return bool(self.deadline and self.deadline > now >= self.deadline - lead > self.opened.latest)

    # Drafts

    @cached_property
    def drafts(self) -> dict[str, Draft]:
        """Every draft ever made in this turn, by revision: the GM may paste any of them."""
        return {draft.revision: draft for draft in self.all(Draft)}

    def steps(self, step: str, draft: Draft | None = None) -> list[Progress]:
        return [
            entry
            for entry in self.all(Progress)
            if entry.step == step and (draft is None or entry.revision == draft.revision)
        ]

    @cached_property
    def posted(self) -> list[Draft]:
        return [self.drafts[step.revision] for step in self.steps("posted")]

    @property
    def summary(self) -> Draft | None:
        """The posted summary."""
        return next((draft for draft in reversed(self.posted) if draft.kind in ("opening", "summary")), None)

    @cached_property
    def pending(self) -> list[Draft]:
        """The drafts that wait to be posted, the weightiest first."""
        latest: dict[tuple[str, str], Draft] = {}
        for entry in self.entries:
            if isinstance(entry, Draft):
                latest[entry.kind, entry.who] = entry
            elif isinstance(entry, Progress):
                draft = self.drafts[entry.revision]
                if entry.step == "seen" and draft not in self.posted:
                    latest[draft.kind, draft.who] = draft
                elif entry.step in ("posted", "withdrawn"):
                    latest.pop((draft.kind, draft.who), None)
        weights: tuple[str, ...] = DraftKind.__args__  # type: ignore[attr-defined]
        return sorted(latest.values(), key=lambda draft: weights.index(draft.kind))

    def waiting(self, *kinds: DraftKind) -> Draft | None:
        return next((draft for draft in self.pending if draft.kind in kinds), None)

    def waiting_for(self, who: str, kind: DraftKind) -> Draft | None:
        return next((draft for draft in self.pending if (draft.who, draft.kind) == (who, kind)), None)

    def went_out(self, draft: Draft) -> bool:
        return bool(self.steps("posted", draft)) or self.has_left(draft)

    def seen(self, draft: Draft) -> dict[int, Post]:
        """The parts that have stood in the thread, by number from 1."""
        return {step.part: step.post for step in self.steps("seen", draft) if step.post}

    def has_left(self, draft: Draft) -> bool:
        """Whether any of it is, or may be, on the forum."""
        sent = len(self.steps("sending", draft)) > len(self.steps("refused", draft))
        return sent or bool(self.seen(draft))

    def parts_left(self, draft: Draft) -> list[int]:
        """The numbers of the parts that have neither been seen in the thread nor sent privately."""
        gone = {*self.seen(draft), *(step.part for step in self.steps("sent", draft))}
        return [part for part in range(1, len(draft.parts) + 1) if part not in gone]

    def in_transit(self, draft: Draft) -> Progress | None:
        """The last sending of a part that has neither shown up nor been refused, or its moderation."""
        attempts = [
            step
            for step in self.all(Progress)
            if step.revision == draft.revision and step.step in ("sending", "refused", "moderated")
        ]
        last = attempts[-1] if attempts else None
        return last if last and last.step != "refused" and last.part in self.parts_left(draft) else None

    @property
    def closed(self) -> bool:
        """Once any part of the summary is approved or seen, the orders are closed for good."""
        return any(
            self.drafts[step.revision].kind in ("opening", "summary")
            for step in self.steps("approved") + self.steps("seen") + self.steps("posted")
        )

    @property
    def heir(self) -> Draft | None:
        """The posted handover, until the new GM takes the game up."""
        heir = None
        for entry in self.entries:
            if isinstance(entry, Inherited):
                heir = None
            elif isinstance(entry, Progress) and entry.step == "posted":
                heir = draft if (draft := self.drafts[entry.revision]).kind == "handover" else heir
        return None if self.waiting("handover") else heir
