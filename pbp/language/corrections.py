"""Self-corrections: noticing them, and working out what stands after each."""

from dataclasses import dataclass, replace

from pbp.language.parts import Deed, Footing, Part, Rules, doubtful
from pbp.language.sentences import CORRECTIONS, Clause
from pbp.language.text.tokens import WORD, Term

LOOK_BACK = 4
"""How many deeds back a correction such as `no, to 5` may reach."""
MOST_PARTS = 60
"""A post with more parts than this is a question, and they are not compared with each other."""
_AMENDING = CORRECTIONS | {"also", "instead", "instead_of", "oops"}
_SIGNS = frozenset({"oops", "no", "not", "cancel", "instead", "instead_of"})


@dataclass
class Corrections:
    revision: int = 0
    retraction: Clause | None = None
    """One that no deed has followed yet."""
    _retracts: bool = False
    _used: bool = False
    """A deed has been given since the last correction."""

    @property
    def is_pending(self) -> bool:
        return self.revision > 0 and not self._used

    def note(self, clause: Clause) -> None:
        said = clause.said
        if said.isdisjoint(_SIGNS) and not clause.opens_with(*CORRECTIONS):
            return
        retracts = "retraction" in clause.openers or said - {"oops"} in ({"no"}, {"not"}) or "cancel" in said
        if retracts or "correction" in clause.openers or said & {"instead", "instead_of"} or said == {"oops"}:
            self._retracts = retracts or "instead" in said or (self._retracts and not self._used)
            self.revision += self._used
            self._used = False
            self.retraction = clause if retracts else self.retraction

    def stamp(self, deed: Deed) -> None:
        deed.revision, deed.retracts = self.revision, self._retracts
        self._used |= not deed.negated
        if deed.footing >= (Footing.FAINT if deed.head else Footing.FIRM):
            self.retraction = None


def is_an_amendment(terms: list[Term], order: list[Part]) -> bool:
    """`Поправка: на 8`, `не на 7, а на 8`, `и ещё перехват`: what it changes is not in this post."""
    if any(part.deed.revision for part in order):
        return False
    return terms[0].concept == "and" or any(
        term.concept in _AMENDING or (term.negated and term.concept in ("number", "name")) for term in terms
    )


def retargeted(fragment: Deed, earlier: list[Deed]) -> Deed:
    """`No, to 5` gives a new target to the one earlier deed that has a target of that sort."""
    if not any(term.is_anchor and not term.negated for term in fragment.details):
        return replace(fragment, revision=earlier[-1].revision)
    given = [deed for deed in earlier if not deed.negated and deed.footing >= Footing.TOLD]
    sorts = {term.concept for term in fragment.details if term.is_anchor}
    aims = sorts & {"number", "name"}
    if aims == {"number"} and not any(deed.find("number") for deed in given):
        # `нет, во второго`
        aims = sorts = {"number", "name"}
    fitting = [deed for deed in given if deed.find(*(aims or sorts))]
    if not fitting and given and given[-1].head and aims == {"name"} and not given[-1].is_plain:
        # `пасую Лёхе... тьфу, Лёне`
        fitting, sorts = given[-1:], {*sorts, WORD}
    if not fitting:
        return fragment
    deed = fitting[-1]
    return replace(
        fragment,
        head=deed.head,
        details=[term for term in deed.details if term.concept not in sorts] + fragment.details,
        hedged=fragment.hedged or any(other.concept != deed.concept for other in fitting),
        condition=fragment.condition or deed.condition,
        retracts=False,
        openers=(*fragment.openers, "same"),
    )


def revised(parts: list[Part], rules: Rules, text: str) -> list[Part]:
    """What stands after each self-correction. Denied parts are gone."""
    revisions: dict[int, list[Part]] = {}
    for part in parts:
        revisions.setdefault(part.deed.revision, []).append(part)
    standing: list[Part] = []
    for new in revisions.values():
        denied = [part for part in new if part.deed.negated][-MOST_PARTS:]
        given: dict[tuple[str, ...], Part] = {}
        for part in new:
            if not part.deed.negated:
                given.setdefault((str(part), part.problem, part.note), part)
        fresh = [
            doubtful(part, "denied") if _is_denied_later(part, denied) else part for part in given.values()
        ]
        if standing and max(len(standing), len(fresh)) <= MOST_PARTS:
            standing = _survivors(standing, fresh, denied, rules, text)
        standing += fresh
    return standing


def _is_denied_later(part: Part, denied: list[Part]) -> bool:
    later = (denial for denial in denied if denial.deed.start > part.deed.start)
    # `замахиваюсь на зомби, но не бью` names no target again.
    return any(
        str(denial) == str(part) or (_denies(denial, part) and not denial.deed.details) for denial in later
    )


def _denies(denial: Part, part: Part) -> bool:
    if denial.problem:
        return part.kind in (denial.kind, *(option.kind for option in denial.options))
    return denial.kind == part.kind and denial.target in ("", part.target)


def _amends(new: Part, old: Part) -> bool:
    """The same deed with another target, which says nothing against the rest of the order."""
    return new.kind == old.kind and bool(new.target)


def _survivors(old: list[Part], given: list[Part], denied: list[Part], rules: Rules, text: str) -> list[Part]:
    """The earlier parts that a correction leaves alone, in doubt where it may have meant them too."""
    said = {opener for part in given for opener in part.deed.openers}
    uncancelled = [part for part in old if not any(_denies(denial, part) for denial in denied)]
    if not given or said & {"also", "first"} or "and" in given[0].deed.openers:
        return uncancelled
    kept = [part for part in uncancelled if not any(rules.replaces(new, part) for new in given)]
    if said & {"same", "instead_of"} or len(uncancelled) < len(old):
        return kept
    first = given[0].deed
    if "only" in said and kept and len(kept) < len(old):
        # `UPD: just move to 6`
        return [doubtful(part, "correction") for part in kept]
    # In one breath, a correction concerns the words just before it.
    in_one_breath = text.find("\n", old[-1].deed.end, first.start) < 0
    if len(kept) == len(old) == 1 and first.retracts and first.footing == Footing.FIRM and in_one_breath:
        return []
    if not first.retracts and all(any(_amends(new, part) for part in old) for new in given):
        return kept
    replaces_the_end = len(kept) < len(old) and all(a is b for a, b in zip(kept, old, strict=False))
    if replaces_the_end and (in_one_breath or not first.retracts):
        return kept
    return [doubtful(part, "correction") for part in kept]
