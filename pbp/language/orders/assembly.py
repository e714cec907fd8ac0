"""Parts into one order: what a correction replaces, what only repeats, and what is in doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pbp.language.lexicon.term import Term
from pbp.language.orders.parts import Part, kind
from pbp.language.orders.patterns import Grammar
from pbp.language.orders.rules import Rules
from pbp.language.orders.voice import Voiced

_CORRECTS = frozenset({"correction", "retraction", "oops", "instead", "instead_of", "cancel", "order_mark"})
_UNDECIDED = frozenset({"or", "else", "range"})
OPEN = frozenset({"vague", "disclaimer"})
_YIELDING = "rest"
"""The slot of doing nothing, which a part in any other slot displaces."""


def corrects(voice: Voiced) -> bool:
    return bool(_CORRECTS & (voice.clause.openers | voice.clause.concepts)) or retracts(voice)


def retracts(voice: Voiced) -> bool:
    """`Scratch that`, or a `no` of its own."""
    clause = voice.clause
    said = clause.concepts - {"filler", "aside"}
    bare_no = (
        said in ({"no"}, {"not"}) and not clause.openers & {"colon", "if"} and clause.ending != "question"
    )
    return "retraction" in clause.openers or bare_no or "joke" in said or said == {"cancel"}


def assembled(parts: Sequence[Part], voices: Sequence[Voiced], grammar: Grammar, rules: Rules) -> list[Part]:
    order: list[Part] = []
    for part in _doubted(parts, voices, grammar):
        since = order[-1].clause + 1 if order else part.clause
        between = voices[since : part.clause + 1]
        if part.is_fragment:
            part = _of_the_same_kind(part, order)
        if order and any(map(corrects, between)):
            order = _corrected(order, part, grammar, rules, any(map(retracts, between)))
        elif part.is_early and order and part.clause - order[-1].clause < 2:
            order.insert(-1, part)
        else:
            order.append(part)
    order = [part for index, part in enumerate(order) if not _is_echo(index, order)]
    slots = [grammar.slots.get(kind(part.text)) for part in order]
    acts = any(slot not in (None, _YIELDING) for slot in slots)
    return [
        part for part, slot in zip(order, slots, strict=True) if slot != _YIELDING or part.problem or not acts
    ]


def _of_the_same_kind(fragment: Part, order: list[Part]) -> Part:
    """`Steal on 5, no, on 6`: a fragment never changes what is done."""
    for earlier in reversed(order):
        fitting = tuple(option for option in fragment.options if kind(option) == kind(earlier.text))
        if fitting and not (earlier.is_open and len(set(map(kind, earlier.options))) > 1):
            settled = len(fitting) == 1 and fragment.problem not in ("alternatives", "condition")
            return replace(
                fragment, options=fitting, problem="" if settled else fragment.problem, is_fragment=False
            )
    return fragment


def _corrected(order: list[Part], part: Part, grammar: Grammar, rules: Rules, retracted: bool) -> list[Part]:
    def slot(one: Part) -> str:
        return grammar.slots.get(kind(one.text), kind(one.text))

    replaced = [part if slot(old) == slot(part) else old for old in order]
    # A retraction takes back the last part even if what follows is of another kind.
    kept = list(dict.fromkeys([*(replaced[:-1] if retracted and part not in replaced else replaced), part]))
    if slot(part) == _YIELDING or not (
        any(one.problem for one in kept) or rules.arrange([one.text for one in kept])
    ):
        return [part]
    return kept


def _is_echo(index: int, order: list[Part]) -> bool:
    """It says no more than another part: `Block. Steal on 5`, `I attack! I stab the zombie`."""
    part = order[index]
    if part.problem in ("alternatives", "condition"):
        return False
    options = part.options if part.problem else part.options[:1]
    return any(
        f"{other.text} ".startswith(f"{option} ") and (part.problem or other.text != option or at < index)
        for at, other in enumerate(order)
        if at != index and not other.problem
        for option in options
        if option
    )


def _doubted(parts: Sequence[Part], voices: Sequence[Voiced], grammar: Grammar) -> Iterator[Part]:
    doubts: dict[Part, str] = {}
    for index, voice in enumerate(voices):
        clause = voice.clause
        near = [part for part in parts if voices[part.clause].clause.sentence == clause.sentence]
        before = [part for part in parts if part.clause < index][-1:]
        after = [part for part in near if part.clause >= index][:1]
        if voice.is_condition:
            # A condition is for the deed that follows it, or else for the one that it follows.
            preceding = [part for part in before if part in near]
            for part in (after or preceding) if len(clause.openers) > 1 else (preceding or after):
                if not _is_precondition(clause.terms, part, grammar):
                    doubts[part] = "condition"
        elif clause.openers & _UNDECIDED:
            adjoining = [part for part in before if part in near or index - part.clause == 1]
            doubts |= dict.fromkeys(adjoining + after, "alternatives")
        elif "maybe" in clause.concepts:
            doubts |= dict.fromkeys(after or [part for part in before if part in near], "alternatives")
        elif "vague" in clause.concepts and clause.concepts & {"you", "we"} and after:
            continue  # `Вы как хотите, а я…` leaves another's choice open.
        elif clause.concepts & OPEN and (near or sum(term.is_strange for term in clause.terms) < 2):
            doubts |= dict.fromkeys(after or before or parts[:1], "vague")
    return (replace(part, problem=doubts[part]) if part in doubts else part for part in parts)


def _is_precondition(condition: Sequence[Term], part: Part, grammar: Grammar) -> bool:
    """`If I get the pass, I shoot` only says what the deed needs anyway."""
    allowed = grammar.conditions.get(kind(part.text))
    telling = [
        term
        for term in condition
        if term.role not in ("", "link") or term.concept in ("not", "no", "manage", "be")
    ]
    if not allowed or not telling:
        return False
    known = [term for term in telling if not (term.values and part.text.endswith(term.values[0]))]
    return bool(known) and all(map(allowed.fits, known)) and sum(term.is_strange for term in condition) < 2
