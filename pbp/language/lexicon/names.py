"""Finding the cast's names in a post. A name that fits several people keeps them all."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from pbp.language.lexicon import nicknames
from pbp.language.lexicon.data import phrases, table
from pbp.language.lexicon.morphology import is_real
from pbp.language.lexicon.term import Term
from pbp.language.people import Person
from pbp.language.text.tokens import PUNCTUATION, WORD, Token, is_russian, words_of

if TYPE_CHECKING:
    from pbp.language.lexicon.spelling import Speller

NAME = "name"
# How closely a spelling fits a name. Only the closest fits count.
_OWN, _DERIVED, _PART = range(3)


@dataclass(frozen=True)
class _Name:
    handle: str
    words: tuple[str, ...]
    number: str
    """The 2 of `German 2`."""
    fit: int


class Names:
    def __init__(self, people: tuple[Person, ...], package: str) -> None:
        self._kin = [[title, *phrases(package, others)] for title, others in table(package, "names")]
        self._names = names = list(dict.fromkeys(name for person in people for name in _names_of(person)))
        self.numbers = frozenset((name.handle, name.number) for name in names if name.number)
        """Who bears which number."""
        self._starting: dict[str, list[_Name]] = {}
        for name in names:
            self._starting.setdefault(name.words[0], []).append(name)
        self._written_small = {
            token.text for person in people for token in words_of(person.name) if not token.capital
        }
        self._spellings: dict[str, dict[str, tuple[int, str]]] = {}
        for word in sorted({word for name in names for word in name.words}):
            for spelling, fit, case in self._spell(word):
                self._spellings.setdefault(spelling, {}).setdefault(word, (fit, case))

    def _spell(self, word: str) -> Iterator[tuple[str, int, str]]:
        yield from ((spelling, _OWN, case) for spelling, case in nicknames.cases(word))
        if not word.isalpha():
            return
        foreign = nicknames.transliterations(word)
        kin = [other for group in self._kin if {word, *foreign} & set(group) for other in group]
        russian = [base for base in [word, *foreign[:2], *kin] if is_russian(base)]
        pets = [
            pet for base in russian if word not in self._written_small for pet in nicknames.pet_forms(base)
        ]
        foreign += [
            other for base in kin if is_russian(base) for other in nicknames.transliterations(base)[:2]
        ]
        for base in [word.replace("э", "е"), word.replace("ие", "иэ"), *foreign, *kin, *pets]:
            yield from ((spelling, _DERIVED, case) for spelling, case in nicknames.cases(base))
        yield from ((nicknames.called(base), _PART, "nominative") for base in russian)
        if any(name.number for name in self._starting.get(word, ())):
            for base in [word, *kin]:
                yield from ((spelling, _DERIVED, case) for spelling, case in nicknames.plurals(base))

    def knows(self, word: str) -> bool:
        return word in self._spellings

    def mended(self, word: str) -> str | None:
        """The name that a typo stands for, unless it is as near to another person's."""
        meant = self._speller.meant(word)
        return meant[0] if len(set(map(self._bearers, meant))) == 1 else None

    def _bearers(self, spelling: str) -> frozenset[str]:
        words = self._spellings[spelling].keys()
        return frozenset(name.handle for name in self._names if not words.isdisjoint(name.words))

    @cached_property
    def _speller(self) -> "Speller":
        from pbp.language.lexicon.spelling import Speller

        return Speller(spelling for spelling in self._spellings if len(spelling) > 3)

    def find(self, tokens: Sequence[Token], start: int, is_common: bool) -> tuple[Term, int] | None:
        """The name that begins at `start`, and its length. `is_common` if it is in the vocabulary too."""
        token = tokens[start]
        fits: dict[tuple[int, int], list[_Name]] = {}
        for word, (fit, _) in self._spellings.get(token.text, {}).items():
            for name in self._starting.get(word, ()):
                rest = tokens[start + 1 : start + len(name.words)]
                if len(rest) + 1 == len(name.words) and all(
                    wanted in self._spellings.get(other.text, ())
                    for other, wanted in zip(rest, name.words[1:], strict=True)
                ):
                    fits.setdefault((-len(name.words), max(fit, name.fit)), []).append(name)
        if not fits:
            return None
        names, fit = fits[min(fits)], min(fits)[1]
        length, opens = len(names[0].words), start == 0 or tokens[start - 1].kind in PUNCTUATION
        if length == 1 and not self._is_name(token, fit, opens, is_common):
            return None
        last = tokens[start + length - 1]
        case = "owner" if last.text.endswith("'s") else self._spellings[token.text][names[0].words[0]][1]
        handles = tuple(sorted({name.handle for name in names}))
        return Term(NAME, token.start, last.end, "thing", case, handles), length

    def _is_name(self, token: Token, fit: int, opens: bool, is_common: bool) -> bool:
        """A lone word may be a common one: `машу рукой`, `лень`, `Will shoot`."""
        if token.kind != WORD:
            return False
        small = not self._written_small.isdisjoint(self._spellings[token.text])
        if is_common:
            return (token.capital and (not opens or fit == _OWN)) or (fit == _OWN and small)
        return token.capital or fit != _PART or small or not is_real(token.text)


def _names_of(person: Person) -> Iterator[_Name]:
    for written in (person.handle, person.name, *person.aliases):
        tokens = words_of(written)
        number = tokens.pop().text if len(tokens) > 1 and tokens[-1].kind == "number" else ""
        words = tuple(token.text for token in tokens)
        if words:
            yield _Name(person.handle, words, number, _OWN)
        if len(words) > 1:
            yield from (_Name(person.handle, (word,), number, _PART) for word in words if len(word) > 2)


names_of = lru_cache(maxsize=16)(Names)
