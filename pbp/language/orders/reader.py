"""Reading a post as an order. Whatever looks like an order and is not understood becomes a question.

text -> terms -> sentences -> deeds -> (the game) parts -> what stands -> (the game) an order -> a verdict
"""

from dataclasses import replace

from pbp.language.audit import unaccounted, unheeded, unused_details
from pbp.language.corrections import MOST_PARTS, is_an_amendment, revised
from pbp.language.deeds import Narrative
from pbp.language.footing import is_figurative
from pbp.language.leftovers import unexplained
from pbp.language.lexicon.morphology import is_real
from pbp.language.lexicon.vocabulary import check_additions
from pbp.language.omissions import omissions
from pbp.language.parts import MISSING, Doubt, Footing, Part, Rules
from pbp.language.reading import Cast, Problem, Reading
from pbp.language.sentences import CORRECTIONS, Sentence, split
from pbp.language.settling import parts_of
from pbp.language.small_talk import small_talk
from pbp.language.strangers import TERSE_POST, strangers
from pbp.language.terms import terms_of
from pbp.language.text.tokens import WORD, Term
from pbp.language.verdict import verdict
from pbp.language.voice import Voice

MAX_CHARACTERS = 200_000
MAX_AIMED_DEEDS = 100
_SHORT_POST = 40
"""In words and marks."""
_CHAT = frozenset(
    {"offtopic", "later", "earlier", "gm", "praise", "question", "smile", "oops", "mark", "counted", "odds"}
)


def read_post(text: str, who: str, cast: Cast, rules: Rules) -> Reading:
    """`text` is a post's live words."""
    check_additions(rules.package, cast.vocabulary)
    if len(text) > MAX_CHARACTERS:
        return Reading("unclear", problems=(Problem("too_long", details={"limit": MAX_CHARACTERS}),))
    return _read_exact(text, rules) or _read_prose(text, who, cast, rules)


def _read_exact(text: str, rules: Rules) -> Reading | None:
    """The game's own syntax needs no dictionary, and no name can be mistaken for a word in it."""
    parts = []
    for piece in text.strip().removesuffix(".").split(","):
        part = rules.exact(" ".join(piece.split()))
        if part is None:
            return None
        parts.append(part)
    reading = verdict(rules.assemble(parts), [], rules, text)
    return replace(reading, spans=((0, len(text)),)) if reading.status == "ok" else None


def _read_prose(text: str, who: str, cast: Cast, rules: Rules) -> Reading:
    terms = terms_of(text, cast, rules.package)
    sentences = split(terms)
    marked = any(sentence.marked and not sentence.broken for sentence in sentences)
    narrative = Narrative(
        Voice(who, {person.handle: person for person in cast.people}), len(terms) <= _SHORT_POST
    )
    heeded = _under_mark(sentences) if marked else sentences
    for sentence in heeded:
        narrative.read(sentence)
        if narrative.aimed > MAX_AIMED_DEEDS:
            return Reading(
                "unclear", problems=(Problem("too_many", details={"limit": MAX_AIMED_DEEDS}),), marked=marked
            )

    parts = parts_of(narrative.deeds, rules)
    _weigh(parts, terms, narrative.voice, rules)
    sure = revised([part for part in parts if _is_sure(part)], rules, text)
    chatting = not narrative.short or any(term.concept in _CHAT for term in terms)
    order = (
        rules.assemble(sure[-MOST_PARTS:]) + unexplained(parts, sure, rules, chatting=chatting)[:MOST_PARTS]
    )

    doubts = narrative.doubts + (narrative.gaps if order else [])
    if "action" in rules.lacks(order) and (order or narrative.short):
        doubts += narrative.hints
    if len(sure) > MOST_PARTS:
        doubts.append(Doubt("two_orders", sure[0].deed.start, sure[-1].deed.end))
    if order and (retraction := narrative.corrections.retraction):
        doubts.append(Doubt("correction", retraction.start, len(text)))
    if not order and not doubts:
        withdrawn = _is_withdrawn(parts, terms, narrative)
        doubts = (
            [Doubt("correction", 0, len(text))] if withdrawn else _signs_of_an_order(sentences, marked, rules)
        )
    whole = not any(part.problem for part in order)
    if not order and not doubts and narrative.short:
        doubts = unheeded(narrative.heard, rules)
    elif order and not doubts and whole:
        doubts = unaccounted(narrative.heard, order, parts, rules) or unused_details(heeded, order, rules)
    if not doubts and whole:
        terse = marked or len(terms) <= TERSE_POST
        doubts = strangers(narrative.heard, order, rules, who=who, terse=terse)
    if (order or not chatting) and not doubts and whole:
        doubts = omissions(narrative.present, order, parts, rules)
    if order and not doubts and not marked:
        doubts = small_talk(order, terms, narrative.voice)
    amends = bool(order) and narrative.short and not marked and is_an_amendment(terms, order)
    return replace(verdict(order, doubts, rules, text), marked=marked, amends=amends)


def _under_mark(sentences: list[Sentence]) -> list[Sentence]:
    """A marked order outranks all of its post but the corrections that follow it."""
    kept: list[Sentence] = []
    corrected = False
    for sentence in sentences:
        if kept and not sentence.spoken:
            corrected |= any(term.concept in CORRECTIONS for term in sentence.terms)
        if sentence.marked or corrected:
            kept.append(sentence)
    return kept


def _weigh(parts: list[Part], terms: list[Term], voice: Voice, rules: Rules) -> None:
    """Settles the footings that depend on the post as a whole."""
    firm = {part.deed.sentence for part in parts if part.deed.is_ordered}
    # `Лёг. Прицелился. Выстрелил в зомби.` is one story.
    is_story = not (firm or voice.last_other) and any(
        part.deed.footing == Footing.TOLD and part.pointed and not part.problem and part.deed.is_plain
        for part in parts
    )
    for part in parts:
        deed = part.deed
        whole = part.pointed and not part.problem
        if deed.footing == Footing.TOLD and deed.sentence not in firm and not voice.third_person:
            # One's own past may well be a recap, unless the post says nothing else.
            if firm or voice.last_other or not ((part.pointed or is_story) and deed.is_plain):
                deed.lower(Footing.STRAY if firm or part.problem else Footing.FAINT)
        elif deed.footing == Footing.MENTION and deed.head and deed.head.link == "after":
            # `shoot after dribbling to 8`
            if whole and deed.sentence in firm and part.kind not in rules.often_others:
                deed.footing, deed.openers = Footing.FIRM, (*deed.openers, "first")
        elif deed.head and not (part.pointed or part.problem) and is_figurative(deed):
            deed.lower(Footing.FAINT)
        elif (
            deed.form == "they"
            and deed.footing == Footing.STRAY
            and whole
            and not firm
            and deed.head is terms[0]
        ):
            # The GM's `стреляют в Пабло`, for a group.
            deed.footing = Footing.FIRM


def _is_sure(part: Part) -> bool:
    deed = part.deed
    if deed.footing != Footing.TOLD:
        return deed.footing == Footing.FIRM
    # A story's last deed may leave its target to the one before: `шагнул к зомби и рубанул`.
    concludes = deed.is_plain and "and" in deed.openers and part.slot == "action"
    return part.pointed or part.problem not in MISSING or concludes or bool(deed.find("body"))


def _is_withdrawn(parts: list[Part], terms: list[Term], narrative: Narrative) -> bool:
    """The post takes back its own order, or an earlier post's, and gives no other."""
    given = (part.deed for part in parts if not part.problem and not part.deed.negated)
    if any(deed.footing == Footing.FIRM and deed.revision < narrative.corrections.revision for deed in given):
        return True
    cancels = narrative.short and any(term.concept == "cancel" for term in terms)
    return cancels and any(term.role == "action" or term.concept in ("mark", "label") for term in terms)


def _signs_of_an_order(sentences: list[Sentence], marked: bool, rules: Rules) -> list[Doubt]:
    """What shows that a post in which no order was found was meant to give one."""
    if len(sentences) > 1 and all(sentence.spoken for sentence in sentences[-2:]):
        # `— Терпи, солдат. Бинтую Пабло.`: nothing but the sense shows where the speech ends.
        last = sentences[-1]
        if last.ending in ("", "stop") and any(t.role == "action" and t.form == "first" for t in last.terms):
            return [Doubt("not_understood", last.terms[0].start, last.terms[-1].end)]
    for sentence in sentences:
        span = sentence.terms[0].start, sentence.terms[-1].end
        if marked and sentence.marked:
            return [Doubt("not_understood", *span)]
        if sentence.spoken or sentence.ending == "question" or len(sentence.terms) > 8:
            continue
        concepts = [term.concept for term in sentence.terms]
        if "repeat" in concepts:
            return [Doubt("vague", *span)]
        words = [term.word for term in sentence.terms if term.concept == WORD]
        if "number" in concepts and len(words) > 1 and sum(map(is_real, words)) <= len(words) // 2:
            # `begu na 7`
            return [Doubt("not_understood", *span)]
        if rules.dice_are_orders and "dice" in concepts and len(concepts) <= 3 and "colon" not in concepts:
            return [Doubt("only_dice", *span)]
    return []
