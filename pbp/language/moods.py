"""What a sentence says about its own deeds: another time, a mere idea, real life, or a condition."""

from dataclasses import dataclass

from pbp.language.parts import Deed, Footing
from pbp.language.sentences import CORRECTIONS, Clause
from pbp.language.text.tokens import Term
from pbp.language.voice import Voice

_ROUNDS = ("раунд", "ход", "round", "turn")
_TIMES = ("now", "later", "earlier")
_OF_ANOTHER = ("mark", "behind", "for", "general", "suppose")
"""With a name, these may put the rest of the sentence in that person's mouth."""
_LONGEST_CONDITION = 40
_REACH = 8
"""How many clauses after it a condition governs."""


@dataclass
class Mood:
    """Carried from clause to clause of one sentence."""

    aside: bool
    """The sentence speaks of real life or of later."""
    time: str = ""
    time_carries: bool = False
    """`Next round: move 7` is all of that time, but `Завтра экзамен, бегу на 7` is not."""
    supposed: bool = False
    unsure: bool = False
    _leads_elsewhere: bool = False
    _advising: bool = False
    _compares: bool = False

    def apply(self, clause: Clause, deeds: list[Deed], voice: Voice) -> None:
        concepts = clause.concepts
        if clause.opens_with("but", *CORRECTIONS):
            self.time, self.supposed = "", False
        elif self.time == "earlier" and (self._compares or _is_back_in_the_present(clause)):
            self.time = ""
        # `размахнулась, как в детстве, и бросила`
        self._compares = clause.said == {"earlier"} and clause.opens_with("that")
        if stated := "" if concepts.isdisjoint(_TIMES) else next(time for time in _TIMES if time in concepts):
            self.time = stated
            self.time_carries = any(deed.head for deed in deeds) or not clause.said & {
                "word",
                "offtopic",
                "gesture",
            }
        # `План на следующий ход:`, `Заявка Маши:`, `За Машу:`
        self.supposed |= self._leads_elsewhere and clause.opens_with("colon")
        others = (
            "name" in concepts
            and not concepts.isdisjoint(_OF_ANOTHER)
            and any(term.concept == "name" and voice.who not in term.people for term in clause.terms)
        )
        self._leads_elsewhere = stated == "later" or (
            others and clause.said - {"name"} in ({"mark"}, {"behind"}, {"for"})
        )
        self.supposed |= not concepts.isdisjoint(("general", "suppose"))
        self._advising |= (
            others and not concepts.isdisjoint(("general", "suppose")) and _advises(clause, voice)
        )
        dated = deeds and (self.time or self.aside)
        starts = {term.concept: term.start for term in reversed(clause.terms)} if dated else {}
        for deed in deeds:
            deed.hedged |= self.unsure or "maybe" in concepts
            if "would" in concepts or self._is_of_another_time(deed, starts.get(self.time, -1), voice):
                deed.lower(Footing.NONE)
            if ("insist" in concepts and not deed.head) or (self._advising and deed.form != "first"):
                # `я же на 10`, `предлагаю Пете встать в блок`
                deed.lower(Footing.NONE)
            reported = self.time == "earlier" and clause.opens_with("that")
            if self.supposed or reported or "insist" in concepts:
                deed.lower(
                    Footing.NONE
                    if "general" in concepts and voice.subject not in ("I", "hero")
                    else Footing.STRAY
                )
            if (
                "odds" in concepts
                and deed.form != "first"
                and not any(term.is_anchor for term in deed.details)
            ):
                # `shot TN 8`
                deed.lower(Footing.STRAY)
            if deed.form == "third" and clause.terms[0].concept == "odds":
                # `сложность выходит 5`
                deed.lower(Footing.NONE)
            if deed.form == "first" and self.time == "earlier" and "earlier" in concepts:
                # `в сводке я стою на 5`
                deed.lower(Footing.STRAY)
            if deed.form == "past" and _names_a_round(clause):
                # `в третьем раунде я блокировал`: the reader does not know which round this is.
                deed.lower(Footing.STRAY)
            if self.aside:
                deed.lower(_in_real_life(deed, starts.get("offtopic")))
            if self.aside and any(term.concept == "offtopic" and term.link == "to" for term in clause.terms):
                # `скинул Маше в личку`
                deed.lower(Footing.STRAY)
        self.unsure = clause.said == {"maybe"}

    def is_elsewhere(self, clause: Clause) -> bool:
        """The clause is of another time, of real life, or a mere idea."""
        if self.supposed or not clause.concepts.isdisjoint(("was", "would", "offtopic", "insist")):
            return True
        return self._is_dated(clause) or _was_wished(clause)

    def is_plainly_elsewhere(self, clause: Clause) -> bool:
        """It is so by more than one word that has other senses too: `раньше всех`, `за поездом`."""
        if self.time == "earlier" and self.time in clause.concepts:
            return any(term.form in ("past", "was") or " " in term.word for term in clause.terms)
        if "would" in clause.concepts:
            # `хорошо бы перехватить` and `I'd love to intercept` may be polite orders.
            return clause.concepts.isdisjoint(("intend", "await")) and clause.terms[0].word != "хорошо"
        return (
            self._is_dated(clause) or not clause.concepts.isdisjoint(("was", "insist")) or _was_wished(clause)
        )

    def _is_dated(self, clause: Clause) -> bool:
        return self.time in ("earlier", "later") and (self.time_carries or self.time in clause.concepts)

    def _is_of_another_time(self, deed: Deed, dated_at: int, voice: Voice) -> bool:
        """`dated_at` is where the deed's own clause names the time, or -1."""
        stated = dated_at >= 0
        if self.time == "later":
            # In `move to 8 to shoot next turn` only the purpose is put off.
            prepares = deed.leads and bool(deed.find("number", "name")) and dated_at > deed.end
            return not prepares and (stated or self.time_carries)
        if self.time != "earlier" or deed.form == "first":
            return False
        present = deed.form == "base" and voice.subject == "I" and voice.stated
        return stated or deed.form == "past" or (self.time_carries and not present)


def _was_wished(clause: Clause) -> bool:
    """`хотел бросить`, unlike the polite `хотел бы`."""
    if "intend" not in clause.concepts or "would" in clause.concepts:
        return False
    return any(term.word.startswith("хотел") for term in clause.terms)


def _is_back_in_the_present(clause: Clause) -> bool:
    """`В прошлом раунде не вышло, пробую снова: финт на 8`."""
    if clause.opens_with("that", "where"):
        return False
    return any(
        term.form == "first" and (term.role or term.concept in ("intend", "do")) for term in clause.terms
    )


def _names_a_round(clause: Clause) -> bool:
    return "figure" in clause.concepts and any(term.word.startswith(_ROUNDS) for term in clause.terms)


def _advises(clause: Clause, voice: Voice) -> bool:
    return any(term.form == "dative" and voice.who not in term.people for term in clause.terms[:3])


def _in_real_life(deed: Deed, offtopic_at: int | None) -> Footing:
    """`Ложусь спать` is no order, but `пас Маше сорри с телефона` is."""
    aims = deed.find("number", "name")
    if aims:
        return Footing.STRAY if offtopic_at is not None and offtopic_at < aims[0].start else Footing.FIRM
    return Footing.NONE if offtopic_at is not None or not deed.is_plain else Footing.FIRM


@dataclass
class Condition:
    clause: Clause
    place: int
    """The index of its clause in the sentence."""
    words: list[Term]

    def governs(self, clauses: list[Clause], found: list[list[Deed]]) -> list[Deed]:
        """What follows it in the sentence, or else the deed just before it."""
        later = [deed for deeds in found[self.place + 1 : self.place + 1 + _REACH] for deed in deeds]
        earlier = next(
            (deeds[-1:] for deeds in reversed(found[max(self.place - 3, 0) : self.place]) if deeds), []
        )
        follower = next((clause for clause in clauses[self.place + 1 : self.place + 2] if clause.terms), None)
        if follower is None:
            return earlier
        leads = (
            not earlier or self.clause.opens_with("and", "but", "then") or follower.opens_with("dash", "then")
        )
        set_off = bool(later) and self.clause.opens_with("comma") and not follower.opens_with("and")
        return later if leads or set_off else earlier

    def lay_on(self, deeds: list[Deed]) -> None:
        for deed in deeds:
            if "would" in self.clause.concepts:
                deed.lower(Footing.NONE)
            elif not (self.clause.opens_with("when") and deed.footing == Footing.TOLD):
                deed.condition = [*(deed.condition or ()), *self.words[:_LONGEST_CONDITION]][
                    :_LONGEST_CONDITION
                ]
