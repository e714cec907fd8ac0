"""A game's words, the grammar's and the GM's, and finding them in a post."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pbp.errors import PbpError, suggest
from pbp.language.lexicon.data import phrases, table
from pbp.language.lexicon.morphology import FORMS, NOUNS, parses, spellings
from pbp.language.lexicon.term import Role, Term
from pbp.language.text.tokens import WORD, Token, is_russian, words_of
from pbp.messages import Setting, _

if TYPE_CHECKING:
    from pbp.language.lexicon.spelling import Speller

Additions = tuple[tuple[str, tuple[str, ...]], ...]
PLACE = "place"
"""Its phrases are their own values, so that an order can name one."""
_TABLES: dict[str, Role] = {
    "links": "link",
    "fixed": "",
    "grammar": "",
    "things": "thing",
    "everyday": "everyday",
    "manner": "manner",
    "deeds": "deed",
}
_MOST_PASSED = 4
"""Articles in one phrase. Without a limit, a long run of them would be read again from each one."""
_ANY_WORD = "=_"
_LEAD_INS = ("I", "intend", "aside")
_AS_WRITTEN = ("links", "fixed")


class _Meaning(NamedTuple):
    rank: int
    concept: str
    role: Role
    value: str = ""


@dataclass(slots=True)
class _Node:
    """A word of one or more phrases. Keys are dictionary forms, or spellings after `=`."""

    meaning: _Meaning | None = None
    following: dict[str, "_Node"] = field(default_factory=dict)


class Vocabulary:
    def __init__(self, package: str, additions: Additions) -> None:
        """A later phrase outranks an earlier one."""
        self._root = _Node()
        self._game_words: set[str] = set()
        entries = [(title, *entry) for title in _TABLES for entry in table(package, title)]
        self._passable = frozenset(
            word
            for _, concept, listed in entries
            if concept == "article"
            for word in phrases(package, listed)
        )
        self._links = frozenset(
            word for _, listed in table(package, "links") for word in phrases(package, listed)
        )
        for rank, (title, concept, listed) in enumerate(entries):
            meaning = _Meaning(rank, concept, _TABLES[title])
            for phrase in phrases(package, listed):
                self._add(
                    phrase.removeprefix("=").split(), meaning, title in _AS_WRITTEN or phrase[:1] == "="
                )
        for written, added in additions:
            concept = written.strip().lower()
            for phrase in map(str.strip, added):
                value = phrase if concept == PLACE else ""
                meaning = _Meaning(len(entries), concept, _role(package, written), value)
                words = [token.text for token in words_of(phrase)]
                self._add(words, meaning, as_written=True)
                if not phrase.startswith("="):
                    self._add(list(map(_lemma, words)), meaning, as_written=False)
                if value:
                    self._add(list(map(_lemma, words[-1:])), meaning._replace(rank=meaning.rank - 1), False)

    def _add(self, words: list[str], meaning: _Meaning, as_written: bool) -> None:
        node = self._root
        for place, word in enumerate(words):
            inflects = not as_written and (place == 0 or is_russian(word))
            key = word if inflects else "=" + word
            node = node.following.get(key) or node.following.setdefault(key, _Node())
            if meaning.role not in ("", "link") or meaning.concept[-1].isdigit():
                self._game_words.add(key)
        if words and (not node.meaning or node.meaning.rank <= meaning.rank):
            node.meaning = meaning

    def find(self, tokens: Sequence[Token], start: int) -> tuple[Term, int] | None:
        """The longest phrase that begins at `start`, and its length. Articles inside it are passed over."""
        best, passed = None, 0
        paths = [(self._root, "")]
        for place in range(start, len(tokens)):
            token = tokens[place]
            if token.kind not in (WORD, "number"):
                break
            further = [
                (node.following[key], _ruling_form(earlier, form))
                for node, earlier in paths
                for key, form in (*_keys(token.text), (_ANY_WORD, ""))
                if key in node.following
            ]
            ends = [(node.meaning, form) for node, form in further if node.meaning]
            # In `I'm going to 7` the preposition is the number's, not the end of a set phrase.
            if place > start and token.text in self._links and _is_number(tokens, place + 1):
                ends = [end for end in ends if end[0].role or end[0].concept not in _LEAD_INS]
            if ends:
                # A spelling listed as it is outranks the same spelling as a form of another word.
                meaning, form = max(ends, key=lambda end: (not end[1], -FORMS.index(end[1]), end[0]))
                values = (meaning.value,) if meaning.value else ()
                # `fire at` is a phrase, and its preposition still governs what follows.
                last = place - (
                    place > start and meaning.role not in ("", "link") and token.text in self._links
                )
                term = Term(
                    meaning.concept, tokens[start].start, tokens[last].end, meaning.role, form, values
                )
                if term.is_head and not form:
                    term = term._replace(form=_form_as_written(tokens[start : last + 1]))
                best = term, last - start + 1
            passes = place > start and token.text in self._passable and passed < _MOST_PASSED
            paths, passed = further + (paths if passes else []), passed + passes
            if not any(node.following for node, _ in paths):
                break
        return best

    def knows(self, word: str) -> bool:
        return any(key in self._root.following or key in self._game_words for key, _ in _keys(word))

    def mended(self, word: str) -> str | None:
        """The game's word that a typo stands for, unless it could be words of different meanings."""
        meant = self._speller.meant(word)
        alone = {known: found[0] for known in meant if (found := self.find([Token(WORD, known, 0, 0)], 0))}
        if len({term.concept for term in alone.values()}) == 1:
            return min(alone, key=lambda known: FORMS.index(alone[known].form))
        return meant[0] if meant and not alone else None

    @cached_property
    def _speller(self) -> "Speller":
        from pbp.language.lexicon.spelling import Speller

        return Speller(self._game_words, lambda key: [key[1:]] if key[0] == "=" else spellings(key))


vocabulary_of = lru_cache(maxsize=16)(Vocabulary)


@lru_cache(maxsize=20_000)
def _keys(word: str) -> tuple[tuple[str, str], ...]:
    found = (("=" + word, ""), *parses(word))
    # A vocabulary may list a word in a form that is not the dictionary's, such as `врукопашную`.
    return found if any(key == word for key, _ in found) else (*found, (word, found[1][1]))


def _is_number(tokens: Sequence[Token], place: int) -> bool:
    return place < len(tokens) and tokens[place].kind == "number"


def _form_as_written(tokens: Sequence[Token]) -> str:
    return "first" if any(parses(token.text)[0].form == "first" for token in tokens) else ""


def _lemma(word: str) -> str:
    lemmas = [parse.lemma for parse in parses(word)]
    return word if word in lemmas else lemmas[0]


def _ruling_form(earlier: str, form: str) -> str:
    """A phrase takes the form of its verb, or else of its first noun."""
    if earlier in ("", "adjective") or (earlier in NOUNS and form not in (*NOUNS, "", "adjective", "adverb")):
        return form or earlier
    return earlier


def _role(package: str, written: str) -> Role:
    from difflib import get_close_matches

    concept, roles = written.strip().lower(), _roles(package)
    if concept in roles:
        return roles[concept]
    known = list(roles) if get_close_matches(concept, roles, cutoff=0.7) else list(_own_concepts(roles))
    raise PbpError(
        _('{where}: there is no concept "{concept}".', where=Setting("vocabulary"), concept=written),
        suggest(concept, known),
    )


def _own_concepts(roles: dict[str, Role]) -> Iterator[str]:
    return (concept for concept, role in roles.items() if role not in ("", "link") and concept.isalpha())


@cache
def _roles(package: str) -> dict[str, Role]:
    return {concept: role for title, role in _TABLES.items() for concept, _ in table(package, title)}
