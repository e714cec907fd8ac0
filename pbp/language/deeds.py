"""A post's deeds, gathered sentence by sentence, each with all that the post says about it."""

from dataclasses import dataclass, field

from pbp.language.branches import mark_conditions
from pbp.language.findings import Findings
from pbp.language.hindsight import doubt_recap
from pbp.language.moods import Condition
from pbp.language.parts import Deed, Doubt, Footing
from pbp.language.questions import is_unsure_order, question_start
from pbp.language.sentences import CORRECTIONS, Clause, Sentence
from pbp.language.text.tokens import WORD, Term
from pbp.language.walk import Walk

_WORTH_READING = CORRECTIONS | {
    "number",
    "name",
    "vague",
    "no",
    "cancel",
    "same",
    "he",
    "else",
    "if",
    "or",
    "label",
}
_TERSE = 3
"""A sentence this short is read even if no word of it is known."""
_REFERRING = frozenset({"name", "it", "him", "his"})
_MEMORY = 3
"""For how many sentences a pronoun may stand for a name."""
_INTERJECTIONS = ("shoot", "wait", "hold", "blast")


@dataclass
class Narrative(Findings):
    _called: tuple[str, ...] = ()
    _open_condition: Condition | None = None
    _mentioned: tuple[str, ...] = ()
    _mentioned_in: int = 0
    _guessed: list[Deed] = field(default_factory=list)
    _thing: str = ""
    _thing_in: int = 0

    def read(self, sentence: Sentence) -> None:
        self.sentence += 1
        terms = sentence.terms
        terse = self.short or len(terms) <= _TERSE
        if not (terse or any(term.role or term.concept in _WORTH_READING for term in terms)):
            return
        self.voice.just_mentioned = self._mentioned if self._mentioned_in == self.sentence - 1 else ()
        self._resolve_pronouns(terms)
        if sentence.spoken:
            return
        self.voice.begin_sentence(self._called)
        known = len(self.deeds)
        clauses = sentence.clauses()
        mark_conditions(clauses)
        if _has_second_thoughts(terms):
            self.corrections.note(Clause(openers=("correction",)))
        asked = question_start(sentence, clauses)
        conditions = Walk(self, sentence, clauses[:asked]).run()
        if asked < len(clauses):
            self._read_question(sentence, clauses, asked, known)
        found = self.deeds[known:]
        self._settle_guesses(found, terms)
        doubt_recap(clauses[0], found, self.deeds[max(known - 4, 0) : known])
        self.aimed += sum(deed.is_ordered and bool(deed.find("number", "name")) for deed in found)
        if conditions or self._open_condition:
            alone = all(clause.is_condition or not clause.said for clause in clauses)
            self._carry_condition(found, conditions if alone else [], clauses)
        self._note_gaps(sentence, clauses, found)
        if _opens_with_interjection(clauses, found):
            found[0].lower(Footing.NONE)
        # `Vanya! Run to 9!`
        self._called = self.voice.addressed if len(clauses) == 1 and len(terms) <= 2 else ()

    def _read_question(self, sentence: Sentence, clauses: list[Clause], asked: int, known: int) -> None:
        """It begins at the clause `asked`; `known` deeds come before its sentence."""
        for deed in self.deeds[max(known - 1, 0) : known + 1]:
            if deed.sentence >= self.sentence - 1 and _may_be_an_interjection(deed):
                # `Wait, do grenades ignore cover?`, `Wait. Whose turn is it?`
                deed.lower(Footing.NONE)
        if sentence.ending == "question" and known and clauses[0].said in ({"no"}, {"not"}):
            # `Есть патроны? Стреляю. Нет? Перезаряжаюсь.`
            self.gaps.append(Doubt("condition", self.deeds[known - 1].start, sentence.terms[-1].end))
        # `Веду на 8... или на 7?`
        ordered = any(deed.footing for deed in (*self.deeds[known:], *self.just_before()))
        if is_unsure_order(clauses[asked:], after_order=ordered):
            stated = len(self.deeds)
            Walk(self, sentence, clauses[asked:]).run()
            for deed in self.deeds[stated:]:
                deed.lower(Footing.STRAY)

    def _settle_guesses(self, found: list[Deed], terms: list[Term]) -> None:
        """`Pablo watches Garet. He reloads. Pablo fires.` A name comes back when `he` was someone else."""
        if terms[0].people == (self.voice.who,) and terms[0].concept == "name":
            for deed in self._guessed:
                deed.lower(Footing.FAINT)
        self._guessed = found if self.voice.is_guessed else []

    def _resolve_pronouns(self, terms: list[Term]) -> None:
        """`him` becomes a name that fits all who were last spoken of."""
        if self.sentence - self._mentioned_in > _MEMORY:
            self._mentioned = ()
        for place, term in enumerate(terms):
            if term.role != "thing" and term.concept not in _REFERRING:
                continue
            following = terms[place + 1] if place + 1 < len(terms) else None
            if term.role == "thing":
                self._thing, self._thing_in = term.concept, self.sentence
            elif term.concept in ("it", "him") and self.sentence - self._thing_in <= 1:
                term.thing = self._thing
            if term.concept == "name":
                self.voice.was_named |= self.voice.who in term.people
                earlier = self._mentioned if self._mentioned_in == self.sentence else ()
                if others := [handle for handle in term.people if handle != self.voice.who]:
                    self._mentioned = tuple(dict.fromkeys([*earlier, *others]))
                    self._mentioned_in = self.sentence
            elif term.concept == "it":
                # `в того, кто ближе` looks ahead, and not back.
                defined = any(word.concept in ("that", "they") for word in terms[place + 1 : place + 3])
                term.people = () if defined else self._mentioned
            elif term.concept == "him" or (
                term.word == "her" and not (following and (following.concept == WORD or following.role))
            ):
                term.concept, term.form, term.people = "name", "pronoun", self._mentioned

    def _carry_condition(self, found: list[Deed], alone: list[Condition], clauses: list[Clause]) -> None:
        """A condition that is a sentence of its own governs the deed before it, and the sentence after it."""
        if self._open_condition:
            self._open_condition.lay_on(found)
        # `If I were you I'd shoot` holds its own consequence.
        alone = [each for each in alone if not {"was", "would"} <= each.clause.concepts]
        self._open_condition = alone[-1] if alone else None
        if alone and not clauses[-1].opens_with("colon"):
            alone[-1].lay_on(self.just_before())

    def _note_gaps(self, sentence: Sentence, clauses: list[Clause], found: list[Deed]) -> None:
        span = sentence.terms[0].start, sentence.terms[-1].end
        if sentence.broken:
            self.doubts += [Doubt("broken_tag", deed.start, deed.end) for deed in found if deed.head]
        # `Действие: ???`, `действие напишу позже`, `бегу на 7 и`
        unfilled = (
            clauses[0].said == {"label"}
            and not any(deed.head or deed.footing == Footing.FIRM for deed in found)
            and any(clause.opens_with("colon") for clause in clauses[1:2])
            and (sentence.ending == "question" or _says_nothing_known(clauses[1]))
        )
        put_off = any("label" in clause.concepts and "later" in clause.concepts for clause in clauses)
        if unfilled or put_off or (found and not clauses[-1].terms and clauses[-1].opens_with("and", "or")):
            self.gaps.append(Doubt("not_understood", *span))


def _has_second_thoughts(terms: list[Term]) -> bool:
    """What follows `А, патронов нет` or `Oh, I'm empty` may replace the order before it."""
    opening = [term.word for term in terms[:2]]
    return opening[0] == "хотя" or opening in (["а", ","], ["oh", ","], ["ah", ","], ["ах", ","])


def _says_nothing_known(clause: Clause) -> bool:
    return bool(clause.terms) and (not clause.said or not clause.said.isdisjoint((WORD, "later")))


def _may_be_an_interjection(deed: Deed) -> bool:
    return deed.head is not None and deed.head.word == "wait" and deed.start == 0 and not deed.details


def _opens_with_interjection(clauses: list[Clause], found: list[Deed]) -> bool:
    """`Shoot, I forgot` and `Wait, whose turn is it`."""
    first = clauses[0].terms
    if len(clauses) < 2 or len(first) != 1 or first[0].word not in _INTERJECTIONS or not found:
        return False
    if first[0].word == "wait" and (clauses[1].said <= {"no"} or clauses[1].opens_with(*CORRECTIONS)):
        return found[0].head is first[0]
    goes_on = clauses[1].is_condition or any(deed.head or deed.footing == Footing.FIRM for deed in found[1:])
    goes_on &= not any(term.form == "past" for term in clauses[1].terms[:1])
    # `Shoot, needs a 6`
    goes_on |= first[0].word == "shoot" and not clauses[1].concepts.isdisjoint(("number", "dice", "with"))
    return clauses[1].opens_with("comma") and found[0].head is first[0] and not goes_on
