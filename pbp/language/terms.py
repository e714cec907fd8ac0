"""A post's text as terms: typos mended, and names, known words and numbers recognised."""

import re

from pbp.language.hunches import follow_hunches
from pbp.language.lexicon.morphology import is_real
from pbp.language.lexicon.names import Names, names_of
from pbp.language.lexicon.numbers import read_numbers
from pbp.language.lexicon.vocabulary import Vocabulary, tables_of, vocabulary_of
from pbp.language.reading import Cast
from pbp.language.text.tokens import WORD, Term, is_russian, scan

_RUN_IN = re.compile("(по|на|во(?=вт)|в|к|to|at)(.{4,})")


def terms_of(text: str, cast: Cast, package: str) -> list[Term]:
    terms = scan(text)
    words = {term.word for term in terms if term.concept == WORD}
    vocabulary = vocabulary_of(package, cast.vocabulary, any(map(is_russian, words)))
    names = names_of(cast.people, package)
    if parted := {word: pair for word in words if (pair := _parted(word, vocabulary, names))}:
        terms = [piece for term in terms for piece in _pieces(term, parted.get(term.word))]
    if mended := {word: meant for word in words if (meant := _meant(word, vocabulary, names))}:
        for term in terms:
            term.word = mended.get(term.word, term.word)
    terms = read_numbers(vocabulary.label(names.label(terms, vocabulary)), names.numbers())
    follow_hunches(terms, vocabulary, tables_of(package, "vocabulary.toml").get("hunches", {}))
    return terms


def _parted(word: str, vocabulary: Vocabulary, names: Names) -> tuple[str, str] | None:
    """A preposition that has run into the next word: `покольцу`, `взомби`."""
    joined = _RUN_IN.fullmatch(word)
    if not joined or word in vocabulary or word in names:
        return None
    entry, _ = vocabulary.meaning(joined[2])
    known = joined[2] in names or (entry and (entry.role == "thing" or entry.concept.startswith("ordinal")))
    return (joined[1], joined[2]) if known and not is_real(word) else None


def _pieces(term: Term, pair: tuple[str, str] | None) -> list[Term]:
    if not pair:
        return [term]
    cut = term.start + len(pair[0])
    return [Term(WORD, pair[0], term.start, cut), Term(WORD, pair[1], cut, term.end)]


def _meant(word: str, vocabulary: Vocabulary, names: Names) -> str | None:
    if word in vocabulary or word in names:
        return None
    name, known = names.corrected(word), vocabulary.corrected(word)
    return None if name and known else name or known
