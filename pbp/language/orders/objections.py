"""What a whole order leaves unexplained in its post."""

from collections.abc import Iterator, Sequence

from pbp.language.lexicon.term import Term
from pbp.language.orders.allusions import withdrawal
from pbp.language.orders.assembly import corrects, retracts
from pbp.language.orders.matching import Match
from pbp.language.orders.parts import Part, kind
from pbp.language.orders.patterns import Grammar
from pbp.language.orders.voice import Voiced

Objection = tuple[str, Sequence[Term]]
"""A question's code, and the words to quote."""


def objections(
    voices: Sequence[Voiced], found: Sequence[Match], parts: Sequence[Part], grammar: Grammar
) -> Iterator[Objection]:
    matched = {match.clause for match in found}
    later = voices[max(matched) + 1 :]
    last = voices[max(matched)].clause
    if any(map(retracts, later)) or withdrawal(later, after_an_order=True) or "withdraw" in last.concepts:
        yield "withdrawal", [term for voice in voices[min(matched) :] for term in voice.clause.terms]
    for voice in later:
        new = [term for term in voice.clause.terms if term.role and not _is_in(term, parts)]
        if "correction" in voice.clause.openers and new:
            yield "correction", voice.clause.terms
    used = {spot.term for match in found for spot in match.spots}
    filled = {grammar.slots.get(kind(part.text)) for part in parts}
    sentences = {voices[index].clause.sentence for index in matched}
    for index, voice in enumerate(voices):
        unused = [term for term in voice.live if term not in used]
        is_plain = index in matched or not any(term.is_strange for term in voice.clause.terms)
        left = [term for term in unused if is_plain or (term.link and voice.subject == "hero")]
        for code, element in grammar.leftovers.items():
            if any(map(element.fits, left)):
                yield code, voice.live
        if index in matched or voice.clause.sentence not in sentences:
            continue
        # What comes before an order's first deed is mostly story.
        tried = [term for term in unused if term.is_head or index > max(matched)]
        for slot, element in grammar.omissions.items():
            if slot not in filled and any(map(element.fits, tried)):
                yield "not_understood", voice.live
        if voice.clause.concepts & {"same", "repeat"} and not any(map(corrects, voices[1:])):
            yield "repeat", voice.clause.terms


def _is_in(term: Term, parts: Sequence[Part]) -> bool:
    return len(term.values) == 1 and any(part.text.endswith(f" {term.values[0]}") for part in parts)
