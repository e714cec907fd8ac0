"""One clause as deeds: which of its words go with which action word."""

from pbp.language.footing import GOVERNORS, of_action
from pbp.language.fragments import TELLING, details_of, fragment, run_on_verbs
from pbp.language.government import SEE_THROUGH
from pbp.language.lexicon.morphology import FINITE, NOUNS
from pbp.language.parts import Deed, Footing
from pbp.language.text.tokens import WORD, Term, is_russian
from pbp.language.voice import Voice

HEADS = ("action", "loose")
"""The roles of the words that head a deed."""
_CAUSES = ("make", "makes", "making", "let", "lets", "letting", "have", "help", "helps")


def deeds_of(words: list[Term], voice: Voice, *, near_action: bool) -> list[Deed]:
    """A word of manner, as in `стреляю лёжа в немца`, is a deed of its own that takes no other words."""
    roles = {term.role for term in words}
    manners = [term for term in words if term.role == "manner"] if "manner" in roles else []
    others = [term for term in words if term.role != "manner"] if manners else words
    if not roles.isdisjoint(HEADS):
        deeds = _headed(others, voice)
        footing = max((deed.footing for deed in deeds), default=Footing.NONE)
    elif manners and _is_a_way(others):
        # `шагом к колодцу`
        manners[-1].role = "action"
        return deeds_of(words, voice, near_action=near_action)
    else:
        deed = fragment(others, voice, near_action=near_action) if others else None
        deeds = [deed] if deed else []
        footing = _of_lone_manner(others, voice) if manners else Footing.NONE
    if manners:
        deeds += [Deed(term, [], footing, term.start, term.end, negated=term.negated) for term in manners]
        deeds.sort(key=lambda deed: deed.head.start if deed.head else deed.end)
    return deeds


def _is_a_way(words: list[Term]) -> bool:
    leads = any(term.link == "toward" or (term.link == "to" and term.concept == WORD) for term in words)
    return leads and all(term.link or term.concept in SEE_THROUGH for term in words)


def _of_lone_manner(others: list[Term], voice: Voice) -> Footing:
    if voice.subject in ("other", "thing") or any(term.concept in TELLING for term in others):
        return Footing.NONE
    return Footing.FAINT if any(term.is_strange and not term.link for term in others) else Footing.FIRM


def _headed(words: list[Term], voice: Voice) -> list[Deed]:
    heads = _heads(words)
    verb = next((term for term in words[: heads[0]] if term.concept in GOVERNORS), words[heads[0]])
    lead = voice.take_subject(words[: heads[0]], verb)
    if not voice.stated and verb.form in ("third", "past"):
        if _is_advice(lead, words, voice):
            return []
        # `бросает Леня`
        voice.take_subject([term for term in words[heads[0] + 1 :][:1] if term.form == "nominative"], verb)
    owner = next((term for term in lead[:1] if term.concept == "name" and term.preposition == "у"), None)
    if owner and verb.form == "noun" and voice.who not in owner.people:
        # `у Пети финт на 3` is Петя's, while `перед Петей финт на 3` is the author's.
        voice.subject, voice.subject_term = "other", owner
    deeds: list[Deed] = []
    for index, end in zip(heads, [*heads[1:], len(words)], strict=True):
        head, rest, following = words[index], words[index + 1 : end], words[end : end + 1]
        before = deeds[-1] if deeds and not deeds[-1].negated else None
        footing = of_action(head, lead, rest + following, before, voice)
        if _may_be_anothers(head, words[max(index - 3, 0) : index], deeds, voice):
            footing = min(footing, Footing.FAINT)
        own = [] if deeds else _nearest(lead[::-1])[::-1]
        lead = [] if rest and rest[-1].is_anchor and rest[-1].form != "owner" else rest[-3:]
        if following and following[0].form in FINITE:
            lead = []
            if following[0].form != "first" and rest and rest[-1].form == "nominative":
                # `бегу на 7 Маша бросает`: a second verb may bring its own subject.
                voice.take_subject([rest.pop()], following[0])
        details = details_of(own + _nearest(rest))
        start, stop = min(term.start for term in [head, *details]), max(term.end for term in [head, *details])
        negated = head.negated or _is_denied_after(head, rest, following)
        deeds.append(Deed(head, details, footing, start, stop, negated=negated, leads=bool(following)))
    return deeds + [verb for deed in deeds if deed.footing >= Footing.TOLD for verb in run_on_verbs(deed)]


def _may_be_anothers(head: Term, before: list[Term], deeds: list[Deed], voice: Voice) -> bool:
    """`Маше лучше бежать`, `не дам перехватить`, `shoot the zombie hiding there`, `make it drop`."""
    if head.form == "infinitive" and not head.negated:
        advised = any(
            term.form == "dative" and not term.link and voice.who not in term.people for term in before
        )
        return (advised and not deeds) or any(deed.negated for deed in deeds[-1:])
    if not before or not head.word.isascii() or head.link:
        return False
    if head.form == "base" and before[-1].concept in ("name", "it", "their", "manage"):
        return any(term.word.split()[0] in _CAUSES for term in before)
    return bool(deeds) and head.form in ("gerund", "") and before[-1].concept == "name"


def _is_advice(lead: list[Term], words: list[Term], voice: Voice) -> bool:
    """`Гарету стоит кинуть гранату`."""
    advised = any(term.form == "dative" and voice.who not in term.people for term in lead)
    return advised and any(term.form == "infinitive" for term in words)


def _is_denied_after(head: Term, rest: list[Term], following: list[Term]) -> bool:
    """`ловить не пытаюсь`, `пас не даю`."""
    if head.form not in FINITE and any(term.negated and term.concept in ("do", "intend") for term in rest):
        return True
    return head.form in NOUNS and any(term.negated and term.role == "loose" for term in following)


def _nearest(words: list[Term]) -> list[Term]:
    """The words up to the first verb of looking or saying, which has the others for itself."""
    verb = next((index for index, term in enumerate(words) if term.concept in ("gesture", "say")), None)
    return words[:verb]


def _heads(words: list[Term]) -> list[int]:
    """Where the action words stand, but for those that are another's object, as in `catch the pass`."""
    heads: list[int] = []
    for index, term in enumerate(words):
        if term.role not in HEADS:
            continue
        if heads and not term.link and not term.negated:
            verb, between = words[heads[-1]], words[max(heads[-1] + 1, index - 4) : index]
            # In `отбор ставлю на 8` the verb only carries the noun before it.
            carries = verb.form == "noun" and not between and term.role == "loose" and term.form == "first"
            if verb.role == "action" and (carries or _is_object(term, verb, between)):
                continue
        heads.append(index)
    return heads


def _is_object(noun: Term, verb: Term, between: list[Term]) -> bool:
    if any(term.is_anchor and term.form not in ("owner", "pronoun") for term in between):
        return False
    if is_russian(noun.word):
        return noun.form == "oblique" or (noun.form == "noun" and verb.form not in NOUNS)
    return any(term.concept in ("article", "his", "their", "it", "name", "my") for term in between)
