"""How surely an action word gives the author's own deed, by its form and the words around it."""

import re

from pbp.language.lexicon.morphology import FINITE, NOUNS, is_also_past, russian_form
from pbp.language.parts import Deed, Footing
from pbp.language.text.tokens import WORD, Term, is_russian
from pbp.language.voice import Voice

GOVERNORS = frozenset({"intend", "do", "await", "hope", "say", "gesture", "can"})
"""Verbs that decide for the action word after them: `try to pass`, `wait for a pass`."""
VERB_ENDING = re.compile("([ую]|[еиуюая]т|л[аои]?)(с[ья])?$")
"""Spares a look in the dictionary for a word that cannot be a Russian verb."""
_OF_OTHERS = ("third", "past", "was", "they")
_ASIDES = frozenset({"past", "about", "after", "from", "near", "behind"})


def of_verb(verb: Term, voice: Voice) -> Footing:
    form = verb.form
    if form == "base" and ((voice.stated and voice.subject == "hero") or is_also_past(verb.word)):
        form = "past"
    if form == "first":
        return Footing.FIRM
    subject = voice.subject or (voice.topic if form in ("third", "past") else "")
    if subject == "other" or form == "second":
        return Footing.NONE
    if form == "was":
        return Footing.STRAY if subject == "hero" and not verb.word.endswith(("ли", "лись")) else Footing.NONE
    if form == "they" and voice.is_one_of_many and subject != "thing":
        return Footing.FIRM
    if subject == "thing" or form in ("we", "they") or (form == "third" and subject == "I"):
        return Footing.STRAY
    narrated = form == "past" or (form == "gerund" and (is_russian(verb.word) or subject == "hero"))
    return Footing.TOLD if narrated else Footing.FIRM


def of_action(head: Term, lead: list[Term], rest: list[Term], before: Deed | None, voice: Voice) -> Footing:
    """`lead` and `rest` are the words around it in its clause; `before` is that clause's previous deed."""
    concepts = {term.concept for term in lead}
    if head.negated and voice.subject != "other":
        return Footing.FIRM
    if "was" in concepts:
        return Footing.NONE
    others = bool(concepts & {"praise", "their"}) or any(
        term.form == "owner" and voice.who not in term.people for term in lead
    )
    mention = Footing.NONE if others or voice.subject == "other" else Footing.MENTION
    if head.link in _ASIDES and head.form not in FINITE and (head.link, head.form) != ("from", "means"):
        return mention
    governor = next((term for term in lead if term.concept in GOVERNORS), None)
    if head.form in FINITE or (head.form == "gerund" and not governor and "praise" not in concepts):
        return _of_finite(head, rest, before, voice)
    advised = head.form == "infinitive" and not governor and voice.subject == "other"
    if others or advised or concepts & {"say", "addressee"}:
        return Footing.NONE
    if concepts & {"await", "gesture"} or ("hope" in concepts and head.form != "infinitive"):
        return mention
    if "can" in concepts or (head.form == "infinitive" and any(term.concept == "can" for term in rest)):
        return Footing.NONE if voice.subject == "other" else Footing.STRAY
    if head.form == "infinitive" and voice.subject == "hero" and any(term.word == "будет" for term in lead):
        return Footing.FIRM
    if governor:
        return Footing.NONE if governor.form == "was" else of_verb(governor, voice)
    return before.footing if before else _of_bare(head, lead, rest, voice)


def _of_finite(head: Term, rest: list[Term], before: Deed | None, voice: Voice) -> Footing:
    if not is_russian(head.word):
        # `Reloading takes a turn` and `Shots ring out` only look like verbs.
        if head.form == "gerund" and any(map(_is_english_third, rest[:2])):
            return Footing.NONE
        if not voice.stated and _is_predicated(rest):
            return Footing.NONE
        if (
            not voice.stated
            and head.form == "third"
            and rest
            and rest[0].concept == WORD
            and not rest[0].link
        ):
            return Footing.STRAY
    footing = of_verb(head, voice)
    has_action_as_subject = (
        before and before.form in ("noun", "base", "gerund") and head.form in ("third", "past")
    )
    return min(footing, before.footing) if before and has_action_as_subject else footing


def _of_bare(head: Term, lead: list[Term], rest: list[Term], voice: Voice) -> Footing:
    """A noun, an infinitive or a bare English verb that nothing governs: the style of a telegram."""
    if voice.subject == "other" and (voice.stated or voice.addressed or not is_russian(head.word)):
        targeted = not voice.stated and is_russian(head.word) and any(term.link for term in rest)
        return Footing.FAINT if targeted else Footing.NONE
    if head.form == "infinitive" and not any(term.form == "nominative" for term in rest):
        # `отбирать она будет на 6`
        rest = [term for term in rest if term.word != "будет"]
    if _is_predicated(rest) or (head.form == "noun" and _is_described(rest)):
        return Footing.NONE if any(term.concept == "was" for term in rest) else Footing.STRAY
    if voice.subject in ("I", "hero") and head.form == "base" and (voice.stated or not lead):
        return of_verb(head, voice)
    if voice.subject == "thing" and voice.stated:
        return Footing.STRAY
    if head.link == "for" and any(term.concept == "body" for term in lead):
        # `выставила руки для перехвата`
        return Footing.TOLD
    if head.form == "means" and any(term.concept == "number" and term.link == "to" for term in rest):
        # `крутанулся финтом на 2`
        return Footing.FIRM
    embedded = any(
        (term.is_strange and not _is_adverb(term))
        or (term.concept in ("my", "his", "it", "be") and not term.link)
        for term in lead
    )
    if embedded or head.form == "oblique" or (head.link and head.form in NOUNS and len(lead) > 1):
        return Footing.FAINT
    aimed = any(term.is_anchor or term.concept == "it" for term in rest)
    chatty = any(term.is_strange and not (term.link or term.capital) for term in rest)
    # It may be only the topic: `бросать в кольцо страшно`, `пас Маше подождёт`, `с пасом повременю`.
    judged = head.form in NOUNS and any(
        (term.form, head.form) == ("third", "noun") or (term.form == "first" and head.link)
        for term in rest[-1:]
        if term.role
    )
    return Footing.FAINT if judged or (chatty and (not aimed or head.form == "infinitive")) else Footing.FIRM


def is_figurative(deed: Deed) -> bool:
    """`подбираю слова`, `hides his fear`, `блок по правилам`: its object is nothing of the game's."""
    if deed.form == "noun":
        return not deed.is_plain
    if not deed.head or any((term.role or term.concept == "it") and not term.link for term in deed.details):
        return False
    return any(
        term.concept == "body" or (term.is_strange and not term.capital and not _is_adverb(term))
        for before, term in zip([None, *deed.details], deed.details, strict=False)
        if not term.link and term.start > deed.head.start and not _is_attribute(term, before)
    )


def _is_attribute(term: Term, before: Term | None) -> bool:
    """The second noun of `на дно канавы`."""
    follows_a_place = before is not None and before.is_strange and bool(before.link)
    return follows_a_place and term.is_strange and term.word.endswith(("а", "я", "ы", "и", "ов"))


def _is_english_third(term: Term) -> bool:
    return not term.link and (term.form == "third" or (term.concept == WORD and term.word.endswith("s")))


def _is_adverb(term: Term) -> bool:
    return not russian_form(term.word) if is_russian(term.word) else term.word.endswith("ly")


def _is_described(rest: list[Term]) -> bool:
    """`пас рискованный`, `пас уходит в аут`."""
    rest = [term for term in rest if term.concept != "filler"]
    if not rest or rest[0].link:
        return False
    return rest[0].form in ("third", "past", "was") or (len(rest) == 1 and rest[0].form == "adjective")


def _is_predicated(rest: list[Term]) -> bool:
    """`The pass was poor` and `бросок вышел кривой` say something about an action and order none."""
    if len(rest) == 2 and rest[1].concept == "number":
        # `steal cell is 2`
        return False
    return any(
        term.concept in ("be", "was", "praise")
        or (term.form in _OF_OTHERS and (not term.role or (term.role == "thing" and term.form != "third")))
        or (term.concept == WORD and VERB_ENDING.search(term.word) and russian_form(term.word) in _OF_OTHERS)
        for term in rest[:3]
        if not term.link
    )
