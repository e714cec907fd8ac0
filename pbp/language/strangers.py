"""Unknown words that stand where a part of an order would. No vocabulary is whole, so their place decides."""

from collections.abc import Iterator

from pbp.language.audit import Heard
from pbp.language.government import SEE_THROUGH
from pbp.language.lexicon.morphology import NOUNS, english_form, russian_form
from pbp.language.parts import Doubt, Part, Rules
from pbp.language.sentences import PADDING, Clause
from pbp.language.text.tokens import Term, is_russian

TERSE_POST = 16
"""In words and marks. Such a post has little room for colour."""
_LONGEST_ITEM = 4
_LEAD_IN = PADDING | {"I", "he", "intend", "hope", "to", "first"}
_TELLS = frozenset({"gesture", "say", "be", "praise", "odds", "counted", "not"})
_WAYS = ("to", "toward", "behind")


def strangers(heard: list[Heard], order: list[Part], rules: Rules, *, who: str, terse: bool) -> list[Doubt]:
    """`terse`: the post is very short, or its order is marked."""
    sentences = {part.deed.sentence for part in order}
    used = {term for part in order for term in part.deed.details}
    lacks = rules.lacks(order)
    doubts = []
    for each, value in _with_values(heard):
        beside = each.sentence in sentences
        words = _item(each, who) if terse or beside or value else []
        if not words or not used.isdisjoint(words):
            continue
        if value:
            # `Кульбит: 6`, in a form.
            unread = [term.concept for term in value.terms] == ["number"] and used.isdisjoint(value.terms)
            matters = unread and bool(order) and "cell" in lacks
        else:
            follows = bool(order) and each.sentence >= min(sentences)
            matters = (
                _is_aimed(words, lacks)
                or (follows and "action" in lacks and _may_be_an_action(words))
                or (bool(order) and "stance" in lacks and _may_be_a_stance(each, words, beside=beside))
            )
        if matters:
            doubts.append(each.doubt("not_understood"))
    return doubts


def _with_values(heard: list[Heard]) -> Iterator[tuple[Heard, Clause | None]]:
    """Each clause, and what fills it in if it is the title of a field."""
    for each, following in zip(heard, [*heard[1:], None], strict=False):
        if following and following.sentence == each.sentence and len(each.clause.terms) == 1:
            yield each, following.clause if following.clause.opens_with("colon", "dash") else None
        else:
            yield each, None


def _item(heard: Heard, who: str) -> list[Term]:
    """The words of a short clause that opens with an unknown word and has no action word."""
    clause = heard.clause
    if clause.concepts & _TELLS or clause.opens_with("but") or any(deed.head for deed in heard.deeds):
        return []
    words = [term for term in clause.terms if term.concept not in SEE_THROUGH or term.concept == "article"]
    first = next(
        (index for index, term in enumerate(words) if term.concept not in _LEAD_IN and term.people != (who,)),
        len(words),
    )
    words = words[first:]
    if not words or not words[0].is_strange or words[0].negated or len(words) > _LONGEST_ITEM:
        return []
    return [] if words[0].link and is_russian(words[0].word) else words


def _form(term: Term) -> str:
    return russian_form(term.word) if is_russian(term.word) else english_form(term.word)


def _is_aimed(words: list[Term], lacks: frozenset[str]) -> bool:
    """`кульбит 6`, `кульбит Маше`, `кульбит по кольцу`."""
    if "cell" in lacks and any(term.concept == "number" and term.word.isdigit() for term in words[1:2]):
        return True
    targets = [term for term in words[1:] if term.link in ("", "to", "at")]
    named = any(term.concept == "name" and term.form not in ("nominative", "pronoun") for term in targets)
    return "action" in lacks and (named or any(term.link and term.role == "thing" for term in targets))


def _may_be_an_action(words: list[Term]) -> bool:
    """`на 6, кульбит`."""
    return len(words) == 1 and _form(words[0]) in (*NOUNS, "base", "first", "infinitive")


def _may_be_a_stance(heard: Heard, words: list[Term], *, beside: bool) -> bool:
    """A verb of the author's with no object: `Гарет шлифует и стреляет`."""
    form = _form(words[0])
    own = form in ("first", "past", "gerund", "infinitive") or (form == "third" and heard.narrated)
    if not beside:
        return own and len(heard.clause.terms) == 1
    has_no_object = all(term.link in _WAYS or term.concept in _WAYS for term in words[1:])
    return has_no_object and (own or (form == "base" and not words[0].word.endswith("ly")))
