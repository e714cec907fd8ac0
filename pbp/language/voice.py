"""Who a clause speaks of: the author, someone else, or something."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from pbp.language.lexicon.inflection import gender_of
from pbp.language.lexicon.morphology import FINITE, russian_form
from pbp.language.parts import Whose
from pbp.language.people import Person
from pbp.language.sentences import Clause
from pbp.language.text.tokens import WORD, Term, is_russian

Subject = Literal["", "I", "hero", "other", "thing"]
"""Unstated, the author in the first or in the third person, another person, or anything else."""
_THINGS = (WORD, "body", "odds", "counted", "offtopic")


@dataclass
class Voice:
    """Follows the subject from clause to clause."""

    who: str
    people: Mapping[str, Person]
    subject: Subject = ""
    subject_term: Term | None = None
    """The subject, if it stands in this very clause."""
    topic: Subject = ""
    """The last person who was a subject."""
    last_other: str = ""
    addressed: tuple[str, ...] = ()
    """Whom this sentence calls by name."""
    last_addressed: tuple[str, ...] = ()
    just_mentioned: tuple[str, ...] = ()
    """The others whom the sentence before this one named."""
    was_named: bool = False
    """The author's own name has come up."""
    is_guessed: bool = False
    """The subject is a `he` that was taken for the author, but may be one of them."""
    first_person: bool = False
    """The author has so far been `I` at least once."""
    third_person: bool = False

    @property
    def stated(self) -> bool:
        return self.subject_term is not None

    @property
    def is_one_of_many(self) -> bool:
        """The author is `немец 2` or a zombie, for whom the GM may write `they`."""
        return self.who in self.people and not _is_proper(self.people[self.who])

    def whose(self, clause: Clause, forms: set[str]) -> Whose:
        """Of the clause just read. Another's deed goes on into it only in a verb that agrees."""
        if "first" in forms:
            return "own"
        named = clause.terms[0].form == "nominative" and self.who not in clause.terms[0].people
        # `чтобы бросила` is another's, and `чтобы бросить` one's own.
        wished = clause.opens_with("purpose") and not forms.isdisjoint(FINITE)
        if named or wished or "second" in forms or clause.opens_with("that", "because"):
            return "other"
        if self.subject in ("I", "hero"):
            return "own"
        if self.subject == "thing" and self.stated:
            return "thing"
        if self.subject_term and self.subject_term.concept == "he" and not self.first_person:
            return ""
        agrees = not forms.isdisjoint(FINITE)
        called = bool(self.addressed) and not forms.isdisjoint(("base", "infinitive"))
        goes_on = self.subject == "other" and (self.stated or agrees or called)
        return "other" if goes_on or "they" in forms else ""

    def begin_sentence(self, addressed: tuple[str, ...]) -> None:
        self.subject, self.addressed = "other" if addressed else "", addressed

    def name_the_addressee(self, words: list[Term]) -> None:
        """With nobody called by name, the `тебе` of the author's own deed fits everyone else."""
        acts = any(term.form == "first" and term.role for term in words)
        others = tuple(who for who in self.people if who != self.who)
        people = self.addressed or ((self.last_addressed or others) if acts else ())
        for term in words if people else ():
            if term.concept == "addressee" or (term.concept == "you" and term.link):
                term.concept, term.people = "name", people
                term.form = "pronoun" if people is others else "dative"

    def take_subject(self, lead: list[Term], verb: Term | None) -> list[Term]:
        """Finds the subject among the words before a clause's verb, and gives back the rest."""
        self.subject_term = None
        if verb and verb.form == "first":
            self._become("I")
            return lead
        told = self.subject == "hero" and verb is not None and verb.form == "third"
        for index, term in enumerate(lead):
            if term.concept == "let" and (told or any(map(self._is_author, lead[index + 1 : index + 3]))):
                # `пусть мой Ваня бежит`, `Ваня устал, пусть стоит`
                continue
            if subject := self._as_subject(term, verb):
                self._become(subject)
                self.is_guessed = subject == "hero" and term.concept == "he" and self._has_rival(term)
                self.subject_term = term
                return lead[:index] + lead[index + 1 :]
        if verb and self._has_strange_subject(lead, verb):
            self.subject, self.subject_term = "thing", lead[0]
        return lead

    def _is_author(self, term: Term) -> bool:
        return term.concept == "I" or (term.people == (self.who,) and term.form in ("nominative", ""))

    def _become(self, subject: Subject) -> None:
        self.subject = subject
        self.topic = self.topic if subject == "thing" else subject
        self.first_person |= subject == "I"
        self.third_person |= subject == "hero"

    def _as_subject(self, term: Term, verb: Term | None) -> Subject:
        if term.link or term.negated:
            return ""
        if term.concept == "I":
            return "hero" if term.word.startswith(("мой ", "my ")) else "I"
        if term.word in ("they", "они") and self.is_one_of_many:
            return "I"
        if term.concept in ("you", "they", "let"):
            return "other"
        if term.word in ("тот", "та") and verb and verb.form in ("third", "past"):
            return "other"
        if term.concept == "we":
            return "thing"
        if term.concept == "he":
            return self._pronoun(term)
        if term.concept == "hero" and term.form == "noun":
            return "thing" if self.first_person else "hero"
        if term.concept != "name" or term.form not in ("nominative", ""):
            return ""
        if self.who in term.people:
            return "hero"
        self.last_other = term.people[0] if term.people else ""
        return "other"

    def _pronoun(self, term: Term) -> Subject:
        gender = _pronoun_gender(term)
        if not self._may_be(self.who, gender):
            return "other"
        if self.first_person and self.topic != "hero":
            # Players pass from their own `I` to their character's `she`.
            return "thing" if self.was_named and not self._has_rival(term) else "other"
        if self.addressed and not self.third_person:
            return "other"
        return "thing" if self.topic == "other" and self._may_be(self.last_other, gender) else "hero"

    def _has_rival(self, pronoun: Term) -> bool:
        return any(self._may_be(who, _pronoun_gender(pronoun)) for who in self.just_mentioned)

    def _may_be(self, handle: str, gender: str) -> bool:
        person = self.people.get(handle)
        return person is None or _gender(person) in (gender, None)

    def _has_strange_subject(self, lead: list[Term], verb: Term) -> bool:
        if not is_russian(verb.word):
            named = [term for term in lead if term.concept in (*_THINGS, "it") or term.role == "thing"]
            return verb.form != "base" and any(
                not term.link and not term.word.endswith("ly") for term in named
            )
        return verb.form in FINITE and any(
            (russian_form(term.word) if term.concept == WORD else term.form) in ("noun", "animate")
            for term in lead[-4:]
            if not term.link and (term.concept in _THINGS or term.role == "thing")
        )

    def is_callable(self, name: Term) -> bool:
        """Nobody calls out to `немец 2` or to a zombie."""
        return any(_is_proper(self.people[handle]) for handle in name.people)


def _pronoun_gender(term: Term) -> str:
    return "f" if term.word.startswith(("она", "she")) else "m"


def _is_proper(person: Person) -> bool:
    return person.name[:1].isupper() and not re.search(r" \d+$", person.name)


@lru_cache(maxsize=256)
def _gender(person: Person) -> str | None:
    return person.gender or (gender_of(person.name) if is_russian(person.name.lower()) else None)
