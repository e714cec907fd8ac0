"""Finding the cast's names in a post. A name that fits several people keeps them all."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pbp.language.lexicon import nicknames
from pbp.language.lexicon.morphology import forms_of, is_real
from pbp.language.lexicon.spelling import Speller
from pbp.language.lexicon.vocabulary import Vocabulary, tables_of
from pbp.language.people import Person
from pbp.language.text.tokens import PUNCTUATION, WORD, Term, is_russian, scan

# How closely a spelling fits a name. Only the closest fits count.
_OWN, _DERIVED, _PART = range(3)


@dataclass(frozen=True)
class _Name:
    handle: str
    words: tuple[str, ...]
    number: int | None
    """The 2 of `German 2`."""
    fit: int


class Names:
    def __init__(self, people: tuple[Person, ...], package: str) -> None:
        self._kin = [
            [title, *others]
            for source in (tables_of("pbp.language", "grammar.toml"), tables_of(package, "vocabulary.toml"))
            for title, others in source.get("names", {}).items()
        ]
        self._starting: dict[str, list[_Name]] = {}
        for person in people:
            for name in dict.fromkeys(_names_of(person)):
                self._starting.setdefault(name.words[0], []).append(name)
        self._spellings: dict[str, dict[str, tuple[int, str]]] = {}
        for word in sorted(
            {word for names in self._starting.values() for name in names for word in name.words}
        ):
            for spelling, fit, case in self._spell(word):
                self._spellings.setdefault(spelling, {}).setdefault(word, (fit, case))
        self._speller = Speller(spelling for spelling in self._spellings if len(spelling) > 3)
        self._written_small = {
            term.word for person in people for term in scan(person.name) if not term.capital
        }

    def _spell(self, word: str) -> Iterator[tuple[str, int, str]]:
        yield from ((spelling, _OWN, case) for spelling, case in nicknames.cases(word))
        if not word.isalpha():
            return
        foreign = nicknames.transliterations(word)
        kin = [other for group in self._kin if {word, *foreign} & set(group) for other in group]
        russian = [base for base in [word, *foreign[:2], *kin] if is_russian(base)]
        pets = [pet for base in russian for pet in nicknames.pet_forms(base)]
        foreign += [
            other for base in kin if is_russian(base) for other in nicknames.transliterations(base)[:2]
        ]
        for base in [word.replace("э", "е"), word.replace("ие", "иэ"), *foreign, *kin, *pets]:
            yield from ((spelling, _DERIVED, case) for spelling, case in nicknames.cases(base))
        yield from ((nicknames.called(base), _PART, "nominative") for base in russian)
        if word in self._starting and any(name.number is not None for name in self._starting[word]):
            for base in [word, *kin]:
                yield from ((spelling, _DERIVED, case) for spelling, case in _plurals(base))

    def __contains__(self, word: str) -> bool:
        return word in self._spellings

    def corrected(self, word: str) -> str | None:
        """The name that a typo stands for, unless it is as near to another."""
        meant = self._speller.meant(word)
        return meant[0] if len({base for known in meant for base in self._spellings[known]}) == 1 else None

    def label(self, terms: list[Term], vocabulary: Vocabulary) -> list[Term]:
        """The same terms, with each name as one term. Numbers in words are told apart later."""
        labelled = []
        index = 0
        while index < len(terms):
            term = terms[index]
            if term.word in self._spellings and (fits := self._fits(terms, index)):
                length, fit, names = fits
                opens = index == 0 or terms[index - 1].concept in PUNCTUATION
                if length > 1 or self._is_name(term, fit, opens, vocabulary):
                    term.form = self._spellings[term.word][names[0].words[0]][1]
                    if terms[index + length - 1].word.endswith("'s"):
                        term.form = "owner"
                    term.concept, term.end = "name", terms[index + length - 1].end
                    term.people = tuple(sorted({name.handle for name in names}))
                    index += length - 1
            labelled.append(term)
            index += 1
        return labelled

    def _is_name(self, term: Term, fit: int, opens: bool, vocabulary: Vocabulary) -> bool:
        """A lone word may be a common one: `машу рукой`, `лень`, `Will shoot`."""
        if term.concept != WORD:
            return False
        if term.word in vocabulary:
            return (term.capital and (not opens or fit == _OWN)) or (fit == _OWN and self._is_small(term))
        return term.capital or fit != _PART or self._is_small(term) or not is_real(term.word)

    def _is_small(self, term: Term) -> bool:
        return not self._written_small.isdisjoint(self._spellings[term.word])

    def _fits(self, terms: list[Term], start: int) -> tuple[int, int, list[_Name]] | None:
        found: dict[tuple[int, int], list[_Name]] = {}
        for word, (fit, _) in self._spellings[terms[start].word].items():
            for name in self._starting.get(word, ()):
                rest = terms[start + 1 : start + len(name.words)]
                if len(rest) + 1 == len(name.words) and all(
                    wanted in self._spellings.get(term.word, ())
                    for term, wanted in zip(rest, name.words[1:], strict=True)
                ):
                    found.setdefault((-len(name.words), max(fit, name.fit)), []).append(name)
        if not found:
            return None
        length, fit = min(found)
        return -length, fit, found[length, fit]

    def numbers(self) -> dict[int, set[str]]:
        """Who bears each number."""
        bearers: dict[int, set[str]] = {}
        for names in self._starting.values():
            for name in names:
                if name.number is not None:
                    bearers.setdefault(name.number, set()).add(name.handle)
        return bearers


def _plurals(word: str) -> list[tuple[str, str]]:
    if not is_russian(word):
        return [(word + "s", "")]
    return [(spelling, "nominative" if spelling[-1] in "ыи" else "oblique") for spelling, _ in forms_of(word)]


def _names_of(person: Person) -> Iterator[_Name]:
    for written in (person.handle, person.name, *person.aliases):
        terms = [term for term in scan(written) if term.concept not in PUNCTUATION]
        number = terms.pop().number if len(terms) > 1 and terms[-1].concept == "number" else None
        words = tuple(term.word for term in terms)
        if words:
            yield _Name(person.handle, words, number, _OWN)
        if len(words) > 1:
            yield from (_Name(person.handle, (word,), number, _PART) for word in words if len(word) > 2)


@lru_cache(maxsize=16)
def names_of(people: tuple[Person, ...], package: str) -> Names:
    return Names(people, package)
