"""From a post's text to its terms: names, phrases, numbers, and the preposition that governs each."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from pbp.language.lexicon.morphology import (
    FINITE,
    NOUNS,
    dictionary_form,
    is_countable,
    is_real,
    likeliest_form,
    parses,
)
from pbp.language.lexicon.names import NAME, Names
from pbp.language.lexicon.numbers import NUMBER, with_numbers
from pbp.language.lexicon.term import Term
from pbp.language.lexicon.vocabulary import PLACE, Vocabulary
from pbp.language.text.tokens import PUNCTUATION, WORD, Token, is_russian, scan

MOST_MENDED = 60
"""So many strange words of a post are tried as typos, half from each end: that is where orders stand."""
_NOUNLIKE = (WORD, "stranger", "him", "addressee", "self", "body", "you", "they", "we", "gm")
_BEFORE_A_NOUN = ("article", "his", "their", "it", "praise", "aside")


@dataclass(frozen=True)
class Lexicon:
    vocabulary: Vocabulary
    names: Names
    author: str
    foes: Collection[str]

    def terms(self, text: str) -> list[Term]:
        tokens = scan(text)
        mended = self._mended(tokens)
        read = [
            token._replace(text=mended[token.text]) if token.text in mended else token for token in tokens
        ]
        terms = []
        start = 0
        while start < len(read):
            term, length = self._term(read, start)
            typed = tokens[start : start + length]
            if typed != read[start : start + length]:
                # A typo hides its case too.
                term = term._replace(
                    mended=True, form="noun" if term.is_head and term.form == "oblique" else term.form
                )
            terms.append(term)
            start += length
        return list(map(self._sided, _linked(with_numbers(terms, self.names.numbers, text), text)))

    def _mended(self, tokens: list[Token]) -> dict[str, str]:
        strange = [
            word
            for word in dict.fromkeys(token.text for token in tokens if token.kind == WORD)
            if not (
                self.vocabulary.knows(word) or self.names.knows(word) or (is_russian(word) and is_real(word))
            )
        ]
        tried = {*strange[: MOST_MENDED // 2], *strange[-MOST_MENDED // 2 :]}
        return {
            word: meant
            for word in tried
            if (meant := self.names.mended(word) or self.vocabulary.mended(word))
        }

    def _term(self, tokens: list[Token], start: int) -> tuple[Term, int]:
        token = tokens[start]
        phrase = self.vocabulary.find(tokens, start)
        name = self.names.find(tokens, start, bool(phrase)) if self.names.knows(token.text) else None
        if name and (not phrase or name[1] >= phrase[1]):
            return name
        if phrase and phrase[0].concept == PLACE and not phrase[0].values:
            return phrase[0]._replace(values=(dictionary_form(tokens[start + phrase[1] - 1].text),)), phrase[
                1
            ]
        return phrase or (_unlisted(token, tokens[start - 1] if start else None), 1)

    def _sided(self, term: Term) -> Term:
        if term.concept == NUMBER and term.form == "ordinal" and term.link in ("in", "at", "toward"):
            # `Shoot the second` leaves out the name that the foes share.
            fits = sorted(
                who for who, number in self.names.numbers if (number,) == term.values and who in self.foes
            )
            return term._replace(concept="foe", form="", values=tuple(fits), mended=True) if fits else term
        if term.concept != NAME:
            return term
        if term.values == (self.author,):
            return term._replace(concept="me")
        side = "foe" if all(handle in self.foes for handle in term.values) else "friend"
        return term._replace(concept=side if term.values else "nobody")


def _unlisted(token: Token, before: Token | None) -> Term:
    if token.kind in (NUMBER, "ordinal"):
        form = "ordinal" if token.kind == "ordinal" else ""
        return Term(NUMBER, token.start, token.end, "thing", form, (token.text,))
    if token.kind != WORD:
        return Term(token.kind, token.start, token.end, "link" if token.kind == "arrow" else "")
    if token.capital and before and before.kind not in PUNCTUATION:
        return Term("stranger", token.start, token.end)
    form = "owner" if token.text.endswith("'s") else likeliest_form(token.text)
    return Term(WORD, token.start, token.end, "", form, (dictionary_form(token.text),))


def _typed(term: Term, text: str) -> str:
    return text[term.start : term.end].lower()


def _as_a_noun(word: Term, text: str) -> Term:
    """After a preposition, `строю` and `pearls` are no verbs."""
    nouns = [parse for parse in parses(_typed(word, text)) if parse.form in (*NOUNS, "base")]
    return word._replace(concept=WORD, form=nouns[0].form, values=(nouns[0].lemma,)) if nouns else word


def _is_genitive(word: Term, text: str) -> bool:
    return word.form == "oblique" or (word.form == "noun" and is_countable(_typed(word, text)))


def _linked(terms: list[Term], text: str) -> Iterator[Term]:
    """A preposition is folded into what it governs, past any adjectives. `на клетку 9` governs both."""
    waiting: Term | None = None
    used = False
    held: list[Term] = []
    for term, following in zip(terms, [*terms[1:], None], strict=False):
        last = held[-1] if held else None
        if term.concept == "colon" and waiting and waiting.end == term.start:
            continue  # `Target: the zombie`.
        if term.form == "owner" and following and following.form == "gerund" and following.is_head:
            term = term._replace(form="", mended=True)  # `Ann's running`.
        if term.concept == "arrow" and following and following.is_head:
            term = term._replace(concept="then", role="")
        elif term.concept == "arrow":
            if last and last.concept == NUMBER and last.link in ("", "to"):
                held[-1] = last._replace(link="from")
            term = term._replace(concept="to")
        if term.is_unknown and term.form in FINITE and waiting:
            term = _as_a_noun(term, text)
        passes = term.concept in _BEFORE_A_NOUN
        governable = term.role not in ("", "link") or term.concept in _NOUNLIKE
        # `Blocks` may be a noun, and `бросает` may not.
        is_a_verb = term.form in FINITE and (
            term.form not in ("third", "past") or is_russian(_typed(term, text))
        )
        if waiting and not passes and (not governable or is_a_verb):
            if not used:
                held.append(waiting)
            waiting = None
        if term.role == "link":
            waiting, used = term, False
        elif waiting and (governable or term.concept in ("it", "his")):
            if used and last and last.concept == WORD and not term.is_head:
                # In `behind the overturned car` only the last word is the noun.
                held[-1] = last._replace(form="adjective")
            held.append(term._replace(link=waiting.concept))
            used = True
            if not passes and term.concept != "someone" and (term.concept != WORD or term.form in NOUNS):
                waiting = None
        elif term.concept == NUMBER and last and last.role == "thing" and not last.values:
            held.append(term._replace(link=last.link))
        elif term.concept == WORD and last and last.link and last.form in NOUNS and _is_genitive(term, text):
            # So too in `за угол пекарни`.
            held.append(term._replace(form="adjective"))
        else:
            held.append(term)
    yield from held
    if waiting and not used:
        yield waiting
