"""The last check, which trusts no earlier step: whatever looks like an order is obeyed or explained.

It goes by the words themselves, so it also sees those that never became part of a deed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile

from pbp.language.lexicon.morphology import FINITE, NOUNS, is_real, russian_form
from pbp.language.lexicon.vocabulary import tables_of
from pbp.language.parts import Deed, Doubt, Footing, Part, Rules, Whose
from pbp.language.sentences import Clause, Sentence
from pbp.language.text.tokens import WORD, Term, is_russian

_AIMING = ("to", "at", "toward")
_TELLS = frozenset({"say", "be", "hope", "odds", "addressee"})
"""What follows one of these in its clause is spoken of, and not aimed at."""
_REMARKS = _TELLS | {"gesture", "praise", "await", "can", "general", "their", "refuse", "cancel"}
_DENIALS = frozenset({"not", "refuse"})
_BARE_DENIAL = _DENIALS | {"I", "he", "it", "intend", "do", "be", "can", "my", "no", "praise"}


@dataclass(slots=True)
class Heard:
    """A clause that is no speech, question or condition, and not plainly of another person or time."""

    clause: Clause
    sentence: int
    revision: int
    deeds: list[Deed]
    """All of them, the dismissed ones too."""
    narrated: bool
    """The author is spoken of in the third person, so even `Ваня уже на седьмой` may tell of a move."""
    whose: Whose

    def doubt(self, code: str) -> Doubt:
        return Doubt(code, self.clause.terms[0].start, self.clause.terms[-1].end)


def unaccounted(heard: list[Heard], order: list[Part], parts: list[Part], rules: Rules) -> list[Doubt]:
    """Why an order that has no problem of its own may still not be all that was meant."""
    ledger = _Ledger(order, parts, rules)
    pairs = zip([None, *heard], heard, strict=False)
    return [each.doubt(code) for before, each in pairs for code in ledger.faults(each, before)]


def unused_details(sentences: list[Sentence], order: list[Part], rules: Rules) -> list[Doubt]:
    """A shot has no trait, and yet the post names one, in whatever way."""
    details = tables_of(rules.package, "vocabulary.toml").get("details", {})
    wanted = {concept for part in order if not part.target for concept in details.get(part.takes, ())}
    wanted -= {part.target for part in order}
    return [
        Doubt("not_understood", sentence.terms[0].start, sentence.terms[-1].end)
        for sentence in (sentences if wanted else ())
        if not sentence.spoken and all(term.concept != "would" for term in sentence.terms)
        if any(term.concept in wanted and not term.negated for term in sentence.terms)
    ]


def unheeded(heard: list[Heard], rules: Rules) -> list[Doubt]:
    """The clauses that aim at something, in a short post in which no order was found."""
    return [each.doubt("not_understood") for each in heard if _is_aimed(each, rules)]


def _is_aimed(heard: Heard, rules: Rules) -> bool:
    terms = heard.clause.terms
    # What follows `Grenade at` tells of its target, and is no remark.
    opens_aimed = len(terms) > 2 and terms[0].role == "thing" and terms[1].concept in _AIMING
    if (heard.clause.concepts & _REMARKS and not opens_aimed) or any(term.negated for term in terms):
        return False
    if any(deed.head and not deed.footing for deed in heard.deeds) or any(map(_is_past, terms)):
        return False
    if any(term.link in _AIMING and term.concept in ("name", "number") for term in terms):
        return not any(map(_is_location, terms))
    if terms[0].role != "thing" and not _cued_slot(terms[0], rules):
        return False
    # `Гранату туда!`
    is_object = terms[0].word.endswith(("у", "ом")) and all(term.concept == "filler" for term in terms[1:])
    return is_object or any(map(_is_target, terms[1:3]))


def _is_target(term: Term) -> bool:
    """Of the thing before it: `гранату в окно`, `штыком его`, `бинт Монике`, `пулю гаду`."""
    if term.link:
        return term.link in _AIMING and term.concept != "dice"
    return (
        term.concept in ("number", "their", "enemy")
        or term.form in ("dative", "pronoun")
        or term.word == "им"
    )


def _is_past(term: Term) -> bool:
    """A real verb only: what a slang one tells of is anyone's guess."""
    return term.concept == WORD and is_real(term.word) and russian_form(term.word) in ("past", "was")


def _is_location(term: Term) -> bool:
    """`на седьмой` says where, and `на седьмую` where to."""
    return term.concept == "number" and term.word.endswith(("ой", "ей", "ке", "ом"))


class _Ledger:
    """What an order has used of its post."""

    def __init__(self, order: list[Part], parts: list[Part], rules: Rules) -> None:
        self._rules = rules
        self._written = {str(part) for part in order}
        self._slots = {name for part in order for name in (part.slot.split()[0], part.kind)}
        self._sentences = {part.deed.sentence for part in order}
        self._revision = max(part.deed.revision for part in order)
        self._heads = {part.deed.head for part in order if part.deed.head}
        self._numbers = {int(number) for part in order for number in re.findall(r"\d+", part.target)}
        self._numbers |= {part.near for part in order if part.near is not None}
        self._weighed = {term for part in parts if _is_weighed(part) for term in _objects(part.deed)}

    def faults(self, heard: Heard, before: Heard | None) -> Iterator[str]:
        if self._is_denied(heard, before):
            yield "denied"
        if heard.revision < self._revision:
            return
        terms = heard.clause.terms
        aims = terms if heard.narrated else [term for term in _untold(terms) if not _is_location(term)]
        if any(map(self._is_stray, aims)):
            yield "stray_number"
        elif heard.sentence in self._sentences and (
            self._drops_a_deed(heard) or self._has_cue(heard) or self._adds_a_target(heard.clause)
        ):
            yield "not_understood"

    def _is_stray(self, term: Term) -> bool:
        aims = term.link in _AIMING or (term.form == "ordinal" and term.word.endswith("го") and not term.link)
        if aims and re.fullmatch(r"\d\d?/\d\d?", term.word):
            return True
        if term.concept != "number" or not aims or term.negated:
            return False
        return term.number not in self._numbers and (term not in self._weighed or term.form == "hour")

    def _is_denied(self, heard: Heard, before: Heard | None) -> bool:
        """A negation beside an obeyed deed that denies nothing else: `бросать в кольцо я не дурак`."""
        clause = heard.clause
        idles = (term.concept == "idle" and " " in term.word for term in clause.terms)
        if clause.concepts.isdisjoint(_DENIALS) or any(idles):
            return False
        if any(deed.head in self._heads for deed in heard.deeds):
            ends_in_denial = clause.terms[-1].concept in _DENIALS
            return ends_in_denial or "refuse" in clause.concepts or any(map(_denies_all, clause.terms))
        if before is None or heard.sentence - before.sentence > 1 or clause.said == {"not"}:
            return False
        obeyed = [deed for deed in before.deeds[-1:] if deed.head in self._heads]
        if not obeyed or any(term.is_anchor for term in clause.terms):
            return False
        # An infinitive or a noun may be only the topic: `стрелять, пожалуй, не рискну`.
        topical = obeyed[0].form in ("infinitive", "gerund", *NOUNS) and heard.sentence == before.sentence
        topical = topical and ("refuse" in clause.concepts or any(map(_denies_all, clause.terms)))
        adjoins = heard.sentence == before.sentence or not clause.opens_with("comma")
        return topical or (adjoins and clause.said <= _BARE_DENIAL)

    def _drops_a_deed(self, heard: Heard) -> bool:
        """`Бегу на 7, отличный пас Маше`: it was taken for a remark, but names a target."""
        return any(
            part.pointed and not part.problem and str(part) not in self._written
            for deed in heard.deeds
            if deed.footing == Footing.NONE and deed.head and not deed.negated
            for part in self._rules.parts(deed)
        )

    def _adds_a_target(self, clause: Clause) -> bool:
        """`немцу 1 тоже достаётся`."""
        named = [
            term
            for term in _untold(clause.terms, "gesture")
            if term.concept in ("name", "number") and not term.negated
        ]
        return "also" in clause.concepts and any(term not in self._weighed for term in named)

    def _has_cue(self, heard: Heard) -> bool:
        """A word that belongs to a part which the order lacks: `с корточек`, `два очка`."""
        return any(
            (slot := _cued_slot(term, self._rules)) and slot not in self._slots
            for term in _untold(heard.clause.terms, "gesture")
            if not (term.negated or (term.link == "from" and term.role == "thing" and term.form != "means"))
            and term not in self._heads
            and not (term in self._weighed and term.link in ("", "to", "at"))
        )


def _is_weighed(part: Part) -> bool:
    """The game made a whole part of the deed, and so knew what to do with its objects."""
    return part.deed.negated or (part.deed.footing >= Footing.TOLD and not part.problem)


def _objects(deed: Deed) -> list[Term]:
    return [term for term in deed.details if deed.negated or not deed.head or term.start > deed.head.start]


def _untold(terms: list[Term], *also: str) -> list[Term]:
    return list(takewhile(lambda term: term.concept not in _TELLS and term.concept not in also, terms))


def _denies_all(term: Term) -> bool:
    """Whether a negated word is the clause's predicate, and not a target, a means or `не дыша`."""
    if not term.negated or term.is_anchor or term.link or term.concept in ("body", "article", "my", "filler"):
        return False
    if not is_russian(term.word):
        return not term.word.endswith("ing") and term.concept != WORD
    form = russian_form(term.word) if term.concept == WORD else term.form
    return form in FINITE or form in ("", "animate", "noun", "adjective")


def _cued_slot(term: Term, rules: Rules) -> str:
    found = _cues(rules.package).match(term.word)
    return (found.lastgroup or "") if found else ""


@cache
def _cues(package: str) -> re.Pattern[str]:
    cues = tables_of(package, "vocabulary.toml").get("cues", {})
    return re.compile("|".join(f"(?P<{slot}>{'|'.join(stems)})" for slot, stems in cues.items()) or "(?!)")
