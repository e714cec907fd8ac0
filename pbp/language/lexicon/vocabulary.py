"""A game's words, the grammar's and the GM's, and finding them in a post."""

import gc
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, product

from pbp.errors import PbpError, suggest
from pbp.language.lexicon.morphology import FINITE, FORMS, NOUNS, forms_of, is_real, russian_form
from pbp.language.lexicon.spelling import Speller, is_likely_slip
from pbp.language.text.tokens import WORD, Term, is_russian, scan
from pbp.messages import Audience

LINKS = frozenset({"to", "toward", "at", "from", "behind", "near", "with", "for", "past", "about", "after"})
"""The concepts of prepositions."""
_ROLES = {
    "fixed": "",
    "grammar": "",
    "actions": "action",
    "loose": "loose",
    "manner": "manner",
    "things": "thing",
}
_MISSPELT_FORMS = (
    frozenset({"first", "base", "third", "past", "gerund", "infinitive", "adjective", ""}) | NOUNS
)
_RANK = {form: rank for rank, form in enumerate((*FORMS, ""))}
_REACH = 9
_MOST_GAPS = 2
_ASIDE = re.compile("^(ему|ей|его|ее|себе|свой|этот|быстро|сразу|him)$|..(ый|ий|ую|юю|ою|ому|ого)$")

Additions = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True)
class Entry:
    concept: str
    role: str
    phrase: str
    """Words in dictionary form stand for all their forms, unless the phrase begins with `=`."""


@dataclass(slots=True)
class _Node:
    """A word of one or more phrases. Keys are spellings, or dictionary forms with a `*`."""

    entry: Entry | None = None
    rank: int = 0
    following: dict[str, "_Node"] = field(default_factory=dict)


class Vocabulary:
    def __init__(self, entries: list[Entry], roots: list[str], *, russian: bool) -> None:
        """A later entry outranks an earlier one. Without `russian`, no Russian dictionary is loaded."""
        self._root = _Node()
        self._keys: dict[str, dict[str, str]] = {}
        self._words: dict[str, tuple[Entry | None, str, frozenset[str]]] = {}
        misspelt = set()
        for rank, entry in enumerate(entries):
            words = [term.word for term in scan(entry.phrase.removeprefix("="))]
            if not words or (not russian and any(map(is_russian, words))):
                continue
            node = self._root
            for place, word in enumerate(words):
                inflects = not entry.phrase.startswith("=") and (place == 0 or is_russian(word))
                key = word + "*" * inflects
                for spelling, form in forms_of(word) if inflects else ((word, ""),):
                    keys = self._keys.setdefault(spelling, {})
                    keys[key] = min(form, keys.get(key, ""), key=_RANK.__getitem__)
                    if form in _MISSPELT_FORMS and (
                        entry.role or entry.concept.startswith(("if", "else", "ordinal", "cardinal"))
                    ):
                        misspelt.add(spelling)
                node = node.following.setdefault(key, _Node())
            node.entry, node.rank = entry, rank
        self._speller = Speller(misspelt)
        self._roots = re.compile("|".join(map(re.escape, roots)) or "(?!)")

    def __contains__(self, word: str) -> bool:
        return word in self._keys

    def corrected(self, word: str) -> str | None:
        """The known word that a typo stands for, unless it could be words of different meanings."""
        meant = self._speller.meant(word)
        if not meant:
            # A coinage on a known noun: `перехватище`, `наподбор`.
            root = self._roots.search(word)
            return root[0] if root and not is_real(word) and russian_form(word) not in FINITE else None
        whole = [known for known in meant if self.meaning(known)[0]]
        return self._agreed(word, whole) if whole else meant[0]

    def misspelt_verb(self, word: str) -> tuple[Entry, str] | None:
        """Bolder than `corrected`, for a word in a verb's place: it may be a real one, or two slips off."""
        real = is_real(word)
        verbs = [
            known
            for known in self._speller.near(word) or self._speller.far(word)
            for entry, form in [self.meaning(known)]
            if entry and entry.role in ("action", "loose")
            if not real or (form in ("first", "base") and is_likely_slip(word, known))
        ]
        entry, form = self.meaning(self._agreed(word, verbs) or "")
        return (entry, form) if entry else None

    def is_near_an_action(self, word: str) -> bool:
        """Even a real word may be a slip for one: `faint to 8`."""
        entries = (self.meaning(known)[0] for known in self._speller.near(word))
        return any(entry and entry.role == "action" and entry.concept != "move" for entry in entries)

    def _agreed(self, word: str, meant: list[str]) -> str | None:
        """One of the spellings, if all of them mean the same, or all the likely ones do."""
        for spellings in (meant, [known for known in meant if is_likely_slip(word, known)]):
            if len({entry.concept for known in spellings if (entry := self.meaning(known)[0])}) == 1:
                return min(spellings, key=lambda known: _RANK[self.meaning(known)[1]])
        return None

    def meaning(self, word: str) -> tuple[Entry | None, str]:
        """A single word's entry and form."""
        return self._alone(word)[:2] if word in self._keys else (None, "")

    def label(self, terms: list[Term]) -> list[Term]:
        """The same terms, with each known word or phrase as one term of its concept."""
        waiting = terms[::-1]
        labelled = []
        while waiting:
            term = waiting.pop()
            labelled.append(term)
            if term.word not in self._keys or term.concept == "name":
                continue
            entry, form, followers = self._alone(term.word)
            if (
                followers
                and waiting
                and (waiting[-1].word in followers or _may_part_a_phrase(waiting[-1], term))
            ):
                words, entry, form = self._longest([term, *waiting[: -_REACH - 1 : -1]]) or ([], None, "")
                if entry and len(words) > 1:
                    if entry.role in ("action", "loose") and self._is_link(words[-1]):
                        # `fire at` is a phrase, and its preposition still governs what follows.
                        words.pop()
                    term.word, term.end = " ".join(word.word for word in words), words[-1].end
                    waiting[-_REACH:] = [other for other in waiting[-_REACH:] if other not in words]
            if entry:
                term.concept, term.role, term.form = entry.concept, entry.role, form
        return labelled

    def _alone(self, word: str) -> tuple[Entry | None, str, frozenset[str]]:
        """A known word's own entry and form, and the spellings that can follow it in a phrase."""
        if word not in self._words:
            _, entry, form = self._longest([Term(WORD, word, 0, 0)]) or ([], None, "")
            nodes = [self._root.following[key] for key in self._keys[word] if key in self._root.following]
            followers = frozenset(
                spelling for node in nodes for key in node.following for spelling in _spellings(key)
            )
            self._words[word] = entry, form, followers
        return self._words[word]

    def _is_link(self, term: Term) -> bool:
        node = self._root.following.get(term.word)
        return bool(node and node.entry and node.entry.concept in LINKS)

    def _longest(self, terms: list[Term]) -> tuple[list[Term], Entry, str] | None:
        """The longest phrase that begins the terms: its words, its entry and its form."""
        best = None
        words: list[Term] = []
        paths = [(self._root, "")]
        for place, term in enumerate(terms):
            keys = self._keys.get(term.word, {}) if term.concept != "name" else {}
            further = [
                (node.following[key], _ruling_form(earlier, form))
                for node, earlier in paths
                for key, form in keys.items()
                if key in node.following
            ]
            if not further:
                if place and place - len(words) < _MOST_GAPS and _may_part_a_phrase(term, terms[place - 1]):
                    continue
                break
            paths = further
            words.append(term)
            ends = [
                (node, form) for node, form in paths if node.entry and (node.entry.role or place < len(words))
            ]
            if ends:
                # A spelling listed as it is outranks the same spelling as a form of another word.
                node, form = (
                    max(ends, key=lambda end: (not end[1], -_RANK[end[1]], end[0].rank))
                    if ends[1:]
                    else ends[0]
                )
                assert node.entry
                best = words[:], node.entry, form
            if not any(node.following for node, _ in paths):
                break
        return best


def _spellings(key: str) -> list[str]:
    return [spelling for spelling, _ in forms_of(key[:-1])] if key.endswith("*") else [key]


def _may_part_a_phrase(term: Term, before: Term) -> bool:
    """`накладываю ему тугой жгут`, `take the zombie out`."""
    return (
        term.concept == "name"
        or (term.concept, before.concept) == ("number", "name")
        or bool(_ASIDE.search(term.word))
    )


def _ruling_form(earlier: str, form: str) -> str:
    """A phrase takes the form of its verb, or else of its first noun."""
    if earlier in ("", "adjective") or (earlier in NOUNS and form not in (*NOUNS, "", "adjective")):
        return form or earlier
    return earlier


@lru_cache(maxsize=16)
def vocabulary_of(package: str, additions: Additions, russian: bool) -> Vocabulary:
    """The grammar, then `vocabulary.toml` of a game's package, then the GM's words."""
    entries = [
        *_entries(tables_of("pbp.language", "grammar.toml")),
        *_entries(tables_of(package, "vocabulary.toml")),
    ]
    roles = _roles(package)
    for written, words in additions:
        concept = written.strip().lower()
        entries += [Entry(concept, roles[concept], word.strip()) for word in words]
    roots = tables_of(package, "vocabulary.toml")["coinages"]["roots"]
    vocabulary = Vocabulary(entries, roots, russian=russian)
    # Else the garbage collector goes over its tables during a long post, which doubles the time to read it.
    gc.freeze()
    return vocabulary


def check_additions(package: str, additions: Additions) -> None:
    for written, _ in additions:
        if (concept := written.strip().lower()) not in (roles := _roles(package)):
            own = [known for known, role in roles.items() if role]
            known = list(roles) if get_close_matches(concept, roles, cutoff=0.7) else own
            raise PbpError(
                f'config.toml [vocabulary]: there is no concept "{written}". {suggest(concept, known)}',
                ru=f"config.toml [vocabulary]: нет понятия «{written}». "
                f"{suggest(concept, known).worded(Audience('ru'))}",
            )


@cache
def _roles(package: str) -> dict[str, str]:
    return {
        concept: role
        for tables in (tables_of("pbp.language", "grammar.toml"), tables_of(package, "vocabulary.toml"))
        for title, role in _ROLES.items()
        for concept in tables.get(title, {})
    }


@cache
def tables_of(package: str, name: str) -> Mapping[str, Mapping[str, list[str]]]:
    """A data file's tables. Each value is phrases parted by commas, in which `(a|b|)` is a choice."""
    tables = tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))
    return {
        title: {
            key: [phrase for listed in text.split(",") for phrase in _spread(listed)]
            for key, text in table.items()
        }
        for title, table in tables.items()
    }


def _spread(listed: str) -> Iterator[str]:
    pieces = re.split(r"\(([^()]*)\)", listed)
    for choice in product(*(piece.split("|") if odd % 2 else [piece] for odd, piece in enumerate(pieces))):
        if phrase := " ".join("".join(choice).split()):
            yield phrase


def _entries(tables: Mapping[str, Mapping[str, list[str]]]) -> Iterator[Entry]:
    for title, role in _ROLES.items():
        for concept, phrases in tables.get(title, {}).items():
            lists = tables_of("pbp.language", "grammar.toml")["lists"]
            for phrase in chain.from_iterable(
                lists[each[1:]] if each[0] == "@" else [each] for each in phrases
            ):
                yield Entry(concept, role, "=" + phrase if title == "fixed" else phrase)
