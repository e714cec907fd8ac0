"""Fitting a game's patterns to a post's live terms. Word order is free: the nearest that fits wins."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pbp.language.lexicon.term import Term
from pbp.language.orders.patterns import Element, Grammar, Pattern
from pbp.language.orders.voice import Voiced

_REACH = 8
"""How many terms from its head an element may stand."""
_MEMORY = 30
"""How far back `^` looks."""
_BACKWARDS, _PAST_A_HEAD, _ACROSS_CLAUSES, _RECALLED = 3, 10, 20, 100
"""What makes one term farther than another, besides the terms between."""


class Spot(NamedTuple):
    term: Term
    clause: int
    is_live: bool


@dataclass(frozen=True)
class Match:
    pattern: Pattern
    spots: tuple[Spot, ...]
    """Those that it uses up, the head first."""
    recalled: tuple[Term, ...]
    """What it leans on that was mentioned before."""

    @property
    def head(self) -> Term:
        return self.spots[0].term

    @property
    def says_something(self) -> bool:
        return bool(self.pattern.parts or self.pattern.problem)

    @property
    def clause(self) -> int:
        return self.spots[0].clause


def matches(voices: Sequence[Voiced], grammar: Grammar) -> list[Match]:
    """In the order written. No term is used twice: fuller patterns choose first, then tighter ones."""
    return _Search(voices, grammar).run()


class _Candidate(NamedTuple):
    score: tuple[int, ...]
    head: int
    rank: int
    pattern: Pattern
    picks: list[tuple[int, int]]


class _Search:
    def __init__(self, voices: Sequence[Voiced], grammar: Grammar) -> None:
        self._grammar = grammar
        self._spots = [
            Spot(term, index, term in live)
            for index, voice in enumerate(voices)
            for live in [frozenset(voice.live)]
            for term in voice.clause.terms
        ]
        self._used: set[int] = set()
        self._filled: set[tuple[int, int]] = set()
        """A match's head, and which of its optional elements has a term."""

    def run(self) -> list[Match]:
        candidates = [
            _Candidate(self._score(pattern, picks), head, pattern.rank, pattern, picks)
            for head, spot in enumerate(self._spots)
            if spot.is_live
            for pattern in self._grammar.by_head.get(spot.term.concept, ())
            if pattern.required[0].fits(spot.term) and (picks := self._picks(pattern, head))
        ]
        # A lone target is a part of its own only if no deed of its clause has a use for it.
        lone = [one for one in candidates if self._is_lone(one)]
        chosen = self._choose([one for one in candidates if not self._is_lone(one)])
        self._complete(chosen, _ACROSS_CLAUSES)
        # One that leans on an earlier word waits longest: that word's own match may still take it.
        for leans in (False, True):
            chosen += self._choose([one for one in lone if (len(one.picks) > 1) == leans])
            self._complete(chosen, _RECALLED)
        return [
            Match(
                one.pattern,
                tuple(self._spots[index] for index, cost in one.picks if cost < _RECALLED),
                tuple(self._spots[index].term for index, cost in one.picks if cost >= _RECALLED),
            )
            for one in sorted(chosen, key=lambda one: one.head)
        ]

    def _is_lone(self, one: _Candidate) -> bool:
        return (
            sum(cost < _RECALLED for _, cost in one.picks) == 1 and self._spots[one.head].term.role == "thing"
        )

    def _choose(self, queue: list[_Candidate]) -> list[_Candidate]:
        heapq.heapify(queue)
        chosen = []
        while queue:
            best = heapq.heappop(queue)
            taken = {index for index, cost in best.picks if cost < _RECALLED}
            if self._used.isdisjoint(taken):
                self._used |= taken
                chosen.append(best)
            elif best.head not in self._used and (picks := self._picks(best.pattern, best.head)):
                heapq.heappush(queue, best._replace(score=self._score(best.pattern, picks), picks=picks))
        return chosen

    def _score(self, pattern: Pattern, picks: list[tuple[int, int]]) -> tuple[int, ...]:
        known = sum(cost < _RECALLED and bool(self._spots[index].term.role) for index, cost in picks)
        far = sum(cost for _, cost in picks if cost < _RECALLED)
        headless = not self._spots[picks[0][0]].term.is_head
        return (
            known < 2,
            far >= _ACROSS_CLAUSES,
            -known,
            far // _PAST_A_HEAD,
            headless,
            -len(picks),
            bool(pattern.problem),
            far,
        )

    def _picks(self, pattern: Pattern, head: int) -> list[tuple[int, int]]:
        """For each required element, its term's index and how far that is. Empty if one is missing."""
        picks = [(head, 0)]
        for element in pattern.required[1:]:
            taken = {index for index, _ in picks}
            nearest = min((one for one in self._around(element, head) if one[1] not in taken), default=None)
            if nearest is None:
                return []
            picks.append(nearest[::-1])
        return picks

    def _around(self, element: Element, head: int) -> Iterator[tuple[int, int]]:
        """The distance and the index of each free term that fits."""
        if element.reach == "^":
            earlier = range(head - 1, max(head - _MEMORY, 0) - 1, -1)
            yield from ((_RECALLED + head - at, at) for at in earlier if element.fits(self._spots[at].term))
            return
        clause = self._spots[head].clause
        for step in (1, -1):
            cost = 0 if step == 1 else _BACKWARDS
            for index in range(head + step, head + step * (_REACH + 1), step):
                if not 0 <= index < len(self._spots):
                    break
                spot = self._spots[index]
                if spot.clause != clause and (not element.reach or abs(spot.clause - clause) > 3):
                    break
                if spot.is_live and index not in self._used and element.fits(spot.term):
                    yield cost + _ACROSS_CLAUSES * (spot.clause != clause), index
                elif spot.term.is_head and spot.term.role != "manner":
                    if spot.clause != clause or cost >= _PAST_A_HEAD:
                        break
                    cost += _PAST_A_HEAD
                cost += 1

    def _complete(self, chosen: list[_Candidate], reach: int) -> None:
        """Each term that is still free goes to the nearest match that has an optional element for it."""
        offers = sorted(
            (cost, number, index, place)
            for number, one in enumerate(chosen)
            for place, element in enumerate(one.pattern.optional)
            for cost, index in self._around(element, one.head)
            if cost < reach
        )
        for cost, number, index, place in offers:
            if index not in self._used and (chosen[number].head, place) not in self._filled:
                self._used.add(index)
                self._filled.add((chosen[number].head, place))
                chosen[number].picks.append((index, cost))
