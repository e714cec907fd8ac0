"""Words that no list holds, but whose place gives them away: a verb stands right before its target."""

import re
from collections.abc import Iterator, Mapping

from pbp.language.footing import VERB_ENDING
from pbp.language.lexicon.morphology import english_form, is_real, is_transitive, russian_form
from pbp.language.lexicon.vocabulary import Entry, Vocabulary
from pbp.language.text.tokens import PUNCTUATION, WORD, Term, is_russian

_BEFORE_A_VERB = PUNCTUATION | {"and", "but", "then", "I", "he", "name", "filler", "now", "not", "intend"}
_AFTER_A_CLAUSE = PUNCTUATION | {"and", "but", "then", "purpose", "filler", "for", "behind"}
_BETWEEN = frozenset({"article", "filler", "cell", "my"})
_AIMING = ("to", "toward", "at")
_VERBS = ("first", "third", "past", "infinitive", "gerund", "base")
_PREFIX = re.compile("пере|подо?|про|при|ото?|обо?|вы|до|за|по|на|у|с|в")
_ONCE = re.compile("(...+?)ь?а?н(у|ет|ула?|уть)$")
"""Slang makes a verb of one quick act out of any other: `кидану`, `шмальнул`."""
_MOST_HUNCHES = 40


def follow_hunches(terms: list[Term], vocabulary: Vocabulary, hunches: Mapping[str, list[str]]) -> None:
    """`hunches` is the table of that name in the game's vocabulary."""
    tried = 0
    for index in _before_targets(terms):
        term, rest = terms[index], terms[index + 1 : index + 7]
        if term.word in hunches.get("keywords", ()) and rest[0].concept in ("name", "number"):
            term.concept, term.role, term.form = term.word, "action", "base"
        elif term.concept == WORD and not _may_be_a_date(rest) and (tried := tried + 1) <= _MOST_HUNCHES:
            found = vocabulary.misspelt_verb(term.word) or _derived(term.word, vocabulary, hunches)
            if found and found[0].role == "loose" and is_real(term.word) and rest[0].concept not in _AIMING:
                # Everyday verbs drift too far: `достать` is no kind of `стать`.
                found = None
            if not found and (going := _going(term.word, rest, hunches)):
                found = None if vocabulary.is_near_an_action(term.word) else going
            if found:
                term.concept, term.role, term.form = found[0].concept, found[0].role, found[1]


def _before_targets(terms: list[Term]) -> Iterator[int]:
    """Where a word opens its clause, and only a preposition parts it from a word of the game."""
    for anchor, term in enumerate(terms):
        if term.role != "thing" and term.concept not in ("name", "number"):
            continue
        index = anchor - 1
        while index > max(anchor - 5, 0) and (
            terms[index].concept in _BETWEEN or terms[index].concept in _AIMING
        ):
            index -= 1
        if index == 0 or (index > 0 and _may_precede(terms[index - 1], terms[index])):
            yield index


def _may_precede(before: Term, verb: Term) -> bool:
    """`финтом просачиваюсь`, `лениво тащусь`."""
    tells_how = before.form == "means" or (before.concept == WORD and before.word.endswith(("о", "ом", "ой")))
    return before.concept in _BEFORE_A_VERB or (tells_how and bool(VERB_ENDING.search(verb.word)))


def _may_be_a_date(rest: list[Term]) -> bool:
    """`пропаду до 10`."""
    return rest[0].word == "до" and not any(term.role for term in rest)


def _derived(word: str, vocabulary: Vocabulary, hunches: Mapping[str, list[str]]) -> tuple[Entry, str] | None:
    """A known verb with a prefix or a suffix that leaves its sense alone."""
    form = russian_form(word)
    if form not in _VERBS or form == "gerund":
        return None
    bare = [word[cut:] for cut in range(1, 5) if _PREFIX.fullmatch(word[:cut]) and len(word) - cut > 2]
    stems = [once[1] for each in (word, *bare) if (once := _ONCE.match(each))] if not is_real(word) else []
    for relative in (*bare, *(stem + ending for stem in stems for ending in ("ать", "ять", "ить", "овать"))):
        entry, its_form = vocabulary.meaning(relative)
        if entry and its_form in (*_VERBS, "was") and entry.concept in hunches.get("derived", ()):
            return entry, form
    return None


def _going(word: str, rest: list[Term], hunches: Mapping[str, list[str]]) -> tuple[Entry, str] | None:
    """A verb with no object that leads to a number and nowhere else: `вламываюсь на 1`, `waltz to 7`."""
    words = [term for term in rest if term.concept not in _BETWEEN]
    if "intransitive" not in hunches or [term.concept for term in words[:2]] != ["to", "number"]:
        return None
    if words[1].word.endswith(("ой", "ей", "ке")):
        # `дежурю на пятой`
        return None
    if any(term.concept not in _AFTER_A_CLAUSE and term.role != "action" for term in words[2:3]):
        return None
    if is_russian(word):
        form = russian_form(word)
        goes = word.endswith(("сь", "ся")) or (is_real(word) and not is_transitive(word))
    else:
        form, goes = english_form(word), is_real(word)
    return (Entry(hunches["intransitive"][0], "loose", word), form) if goes and form in _VERBS else None
