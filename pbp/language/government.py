"""What each preposition and each `not` of a clause governs."""

import re
from functools import lru_cache

from pbp.language.footing import GOVERNORS
from pbp.language.lexicon.morphology import FINITE, russian_form
from pbp.language.lexicon.vocabulary import LINKS
from pbp.language.sentences import PADDING, Clause
from pbp.language.text.tokens import WORD, Term, is_russian

SEE_THROUGH = frozenset({"article", "filler", "my", "his", "their", "praise", "also", "instead", "now"})
_NEGATIONS = frozenset({"not", "without", "instead_of", "no"})
_VERBS = FINITE | {"infinitive"}
_ADJECTIVE_ENDINGS = re.compile("..(ый|ий|ой|ая|яя|ую|юю|ое|ее|ого|его|ому|ему|ым|им|ых|их|ые|ие|ыми|ими)$")


def governed(clause: Clause) -> list[Term]:
    """The clause's words without its prepositions and negations, which are noted on what they govern."""
    words: list[Term] = []
    link, preposition, negated, denial, denied_at = "", "", False, "", 0
    # `блокировать не буду` and `перемещения нет` deny the words before them too.
    refused = not clause.concepts.isdisjoint(("refuse", "cancel"))
    refused |= bool(clause.terms) and clause.terms[-1].concept == "no"
    for place, term in enumerate(clause.terms):
        if term.concept == WORD and not (link or negated or refused):
            # Most words are unknown and ungoverned.
            term.form = "adjective" if _is_adjective(term.word) else term.form
            words.append(term)
            continue
        if term.form in ("gerund", "past") and _is_participle(clause.terms[place - 1 : place + 2]):
            term.concept, term.role, term.form = WORD, "", "adjective"
        elif link and _is_late_subject(clause.terms[place - 1 : place + 2]):
            link = ""
        concept = term.concept
        if concept in LINKS:
            link, preposition = concept, term.word
            continue
        if concept in _NEGATIONS:
            negated, denial, denied_at = True, concept, term.start
            continue
        if words and not link and _is_one_place(words[-1], term):
            link, negated = words[-1].link, negated or words[-1].negated
        if term.form in _VERBS and is_russian(term.word):
            link = ""
        if term.form in FINITE and term.role and is_russian(term.word):
            # A Russian verb is denied only by the `не` right before it, and not in `не моргая стреляю`.
            negated = (
                negated
                and denial == "not"
                and (not words or words[-1].start < denied_at or words[-1].concept in PADDING)
            )
        if term.form == "first" and term.role and "cancel" not in clause.concepts:
            # A verb of its own is beyond a refusal's reach: `не хочу рисковать стреляю`.
            refused = False
        term.link, term.negated = link, negated or refused
        term.preposition = preposition if link else ""
        words.append(term)
        if concept == WORD and _is_adjective(term.word):
            term.form = "adjective"
        elif concept in GOVERNORS and negated and not (term.form == "gerund" and is_russian(term.word)):
            refused = True
        elif (
            concept not in SEE_THROUGH
            and term.word not in ("be", "its")
            and (concept != WORD or is_russian(term.word))
        ):
            link, negated = "", False
        elif concept == WORD and denial != "not":
            # `with no hesitation shoot`
            negated = False
    return words


def _is_participle(three: list[Term]) -> bool:
    """`the shambling zombie`."""
    if len(three) < 3 or three[0].concept not in ("article", "my", "his"):
        return False
    return three[2].concept == "name" or three[2].role == "thing"


def _is_late_subject(three: list[Term]) -> bool:
    """`In the silence Daniel fires`."""
    if len(three) < 3 or three[1].concept != "name":
        return False
    return three[0].concept == WORD and three[2].word.isascii() and three[2].form in ("third", "past")


def _is_one_place(first: Term, second: Term) -> bool:
    """`cell 7`, `the seventh cell`, `раненому Пабло`."""
    if first.role == "thing" and second.concept == "name":
        return _is_adjective(first.word)
    return (first.role == "thing" and second.concept == "number") or (
        first.concept == "number" and second.role == "thing"
    )


@lru_cache(maxsize=20_000)
def _is_adjective(word: str) -> bool:
    """By its ending, but for the endings that verbs share: `длинную`, `пасую`."""
    if not _ADJECTIVE_ENDINGS.search(word) or word.endswith(("ение", "ание")):
        return False
    return not word.endswith(("ую", "им")) or russian_form(word) not in FINITE
