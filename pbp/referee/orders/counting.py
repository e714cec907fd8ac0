"""Whose order stands, and what the GM must be asked, for the whole cast."""

import hmac
from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random

from pbp.games.protocol import Advice
from pbp.language.reading import Problem
from pbp.referee.orders.actor_count import NOT_AN_ORDER, Count
from pbp.referee.orders.deciding import deciding_post
from pbp.referee.orders.readings import ReadPost
from pbp.referee.orders.slot import Question, Slot
from pbp.referee.orders.versions import dated_from_its_meaning, in_order_of_posting, posts_by_actor
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn

__all__ = ["NOT_AN_ORDER", "Question", "Slot", "questions", "standing_in_order", "tally"]


def tally(table: Table, turn: Turn) -> list[Slot]:
    if turn.number == 0 or turn.phase == "over":
        return []
    posts = posts_by_actor(table, turn)
    slots = _slots(table, turn, posts)
    if turn.procedure.interim_every is None:
        return slots
    last = deciding_post(table.game, turn, in_order_of_posting([one for slot in slots for one in slot.posts]))
    if not last:
        return slots
    firsts = [
        one.first
        for one in in_order_of_posting(
            [dated_from_its_meaning(versions) for own in posts.values() for versions in own]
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
    posted = in_order_of_posting([slot.source for slot in slots if slot.source])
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
        slot = Count(table, turn, actor).slot(posts[actor.who])
        if slot.order is None and not slot.question and actor.who in standing:
            slot = replace(slot, order=standing[actor.who], origin="standing")
        slot = _advised(table, turn, slot)
        slots.append(_held(slot, turn.procedure.sealed) if holds and turn.frozen else slot)
    return slots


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
