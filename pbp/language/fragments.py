"""A clause with no action word: a target on its own, or a verb that the vocabulary lacks."""

from pbp.language.footing import VERB_ENDING, of_verb
from pbp.language.government import SEE_THROUGH
from pbp.language.lexicon.morphology import is_real, is_transitive, russian_form
from pbp.language.parts import Deed, Footing
from pbp.language.text.tokens import WORD, Term, is_russian
from pbp.language.voice import Voice

TELLING = frozenset(
    {
        "await",
        "hope",
        "say",
        "gesture",
        "can",
        "be",
        "was",
        "praise",
        "addressee",
        "offtopic",
        "general",
        "odds",
    }
)
"""A clause with one of these tells of something else, whatever names and numbers it holds."""
HERE_AND_NOW = ("сейчас", "уже", "currently", "already")
"""With one of these and no verb, a clause says where things stand."""
_RUN_ON_ENDINGS = ("у", "ю", "усь", "юсь", "ть", "ться")
_DETAILS = frozenset({"it", "self", "my", "their", "addressee", "you", "dice", "figure", "body", WORD})


def details_of(words: list[Term]) -> list[Term]:
    return [term for term in words if term.is_anchor or term.concept in _DETAILS]


def fragment(words: list[Term], voice: Voice, *, near_action: bool) -> Deed | None:
    words = _without_subject(words, voice)
    if voice.subject == "other" and (voice.stated or voice.addressed):
        return None
    if not TELLING.isdisjoint([term.concept for term in words]):
        return None
    details = details_of(words)
    anchored = any(term.is_anchor for term in details)
    if not details or not (anchored or near_action or len(words) < 3):
        return None
    strange = [term for term in details if term.is_strange]
    if voice.stated and not strange and _is_position(words):
        return None
    verbs = _own_verbs(strange, words, voice, anchored)
    deed = Deed(None, details, Footing.STRAY, details[0].start, details[-1].end)
    if verbs or ((strange or deed.find("name")) and _does_something(words, voice)):
        deed.footing, deed.unknown_verb = Footing.FAINT, True
        does = any(term.concept == "do" and term.form == "first" for term in words)
        deed.is_present = (does or any(_is_present(verb, voice) for verb in verbs)) and not deed.find("body")
    elif any(term.word in HERE_AND_NOW for term in words):
        deed.footing = Footing.MENTION
    elif anchored and not strange and not any(term.negated and term.concept == "manage" for term in words):
        deed.footing = Footing.FIRM
    return deed


def run_on_verbs(deed: Deed) -> list[Deed]:
    """An unknown verb with no comma before it: `бегу на 7 хапаю мяч`, `run to 7 nab the ball`."""
    details = deed.details
    for index, term in enumerate(details):
        if not term.is_strange or term.link or term.negated:
            continue
        if is_russian(term.word):
            acts = term.word.endswith(_RUN_ON_ENDINGS) and russian_form(term.word) in ("first", "infinitive")
        else:
            between = details[max(index - 1, 0) : index + 2]
            acts = (
                len(between) == 3
                and between[0].concept == "number"
                and between[2].is_anchor
                and not between[2].link
            )
        if acts and not deed.negated:
            return [
                Deed(None, [term], Footing.FAINT, term.start, term.end, unknown_verb=True, is_present=True)
            ]
    return []


def _without_subject(words: list[Term], voice: Voice) -> list[Term]:
    """In `Маша на 9` she is the subject; in `Цель: зомби` and `bayonet the zombie` the name is a target."""
    verb = None
    for index, term in enumerate(words):
        if term.concept in TELLING or term.is_strange:
            verb = index
            break
    leads_on = verb is not None or any(term.link in ("to", "toward") and term.is_anchor for term in words)
    targets = words[0].role == "thing" or not leads_on
    lead = [term for term in words[:verb] if term.concept != "name" or not targets]
    # `думает Ваня`: the author is never a target in the nominative.
    own = [term for term in words[:3] if term.form == "nominative" and term.people == (voice.who,)]
    voice.take_subject(lead + own, None)
    subject = voice.subject_term
    return [term for term in words if term is not subject] if subject else words


def _is_position(words: list[Term]) -> bool:
    """`Я на 7` is a move, but `я на седьмой` and `я под кольцом` say where one stands."""
    if any(term.link == "to" and term.is_anchor and term.word.endswith(("ой", "ей", "ке")) for term in words):
        return True
    return not any(
        term.link in ("to", "toward") or (term.role == "thing" and not term.link) for term in words
    )


def _does_something(words: list[Term], voice: Voice) -> bool:
    """`I do something clever`."""
    return any(
        term.concept in ("do", "intend") and not term.negated and of_verb(term, voice) >= Footing.TOLD
        for term in words
    )


def _own_verbs(strange: list[Term], words: list[Term], voice: Voice, anchored: bool) -> list[Term]:
    if voice.subject in ("other", "thing") or not strange:
        return []
    opening = next((term for term in words if term.concept not in SEE_THROUGH), None)
    if words[0].concept in ("article", "my", "his", "their"):
        opening = None
    return [
        term
        for term in strange[:3]
        if not (term.link or term.negated)
        and _is_own_verb(term.word, term is opening, voice)
        and (anchored or _reaches_out(term.word, words))
    ]


def _is_own_verb(word: str, opens: bool, voice: Voice) -> bool:
    if not is_russian(word):
        return opens
    if opens and (word.endswith(("у", "ю", "усь")) or not is_real(word)):
        # A slip can make a verb look like another word: `бешу к Пабло`.
        return russian_form(word) not in ("", "animate")
    form = russian_form(word) if VERB_ENDING.search(word) else ""
    return form == "first" or (form in ("third", "past") and (voice.subject or voice.topic) == "hero")


def _reaches_out(verb: str, words: list[Term]) -> bool:
    """`поджигаю сарай` and `карабкаюсь на крышу` may be deeds in the game; `дрожу от страха` is not."""
    if len(verb) < 3 or any(term.concept == "body" for term in words):
        return False
    if not is_russian(verb) or any(term.link in ("to", "toward", "behind") for term in words):
        return True
    has_object = is_transitive(verb) or any(term.word in ("свою", "свой", "свое") for term in words[1:2])
    return has_object or (len(words) == 1 and not verb.endswith(("сь", "ся")))


def _is_present(verb: Term, voice: Voice) -> bool:
    if is_russian(verb.word):
        return russian_form(verb.word) == "first"
    return voice.stated and voice.subject == "I" and not verb.word.endswith("ed")
