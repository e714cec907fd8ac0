"""Whether a reading is sure. This fails closed: it lists what may be in the post, not what may not."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from pbp.language.lexicon.term import PEOPLE, Term
from pbp.language.orders.matching import Match
from pbp.language.orders.voice import Voiced
from pbp.language.text.tokens import PUNCTUATION

_JOINTS = frozenset({"and", "then", "first", "purpose"})
_FILLERS = (PUNCTUATION - {"question", "quote"}).union(
    _JOINTS,
    ("filler", "article", "his", "I", "intend", "wish", "do", "now", "label", "dice", "greeting", "gm"),
    ("order_mark", "mark_open", "mark_close"),
)
_RECAPS = ("past", "they")
_PLAIN = frozenset({"I", "now", "stop", "line", "paragraph"})


def is_sure(terms: Sequence[Term], voices: Sequence[Voiced], found: Sequence[Match], marked: bool) -> bool:
    """The patterns and the fillers account for every term, with no typo, guess or look back."""
    used = {spot.term for match in found for spot in match.spots}
    rest = [term for term in terms if term not in used and not _is_the_subject(term)]
    if [term.concept for term in terms[:2]] == ["counted", "figure"]:
        rest = rest[2:]  # A heading, such as `Round 4`.
    # `Correction:` may open an order; later in a post it changes one.
    corrects = bool(rest) and rest[0] is terms[0] and rest[0].concept in ("correction", "retraction")
    rest = rest[corrects:]
    last = next(term for term in reversed(terms) if term.concept not in PUNCTUATION)
    return (
        all(term.concept in _FILLERS and (not term.link or term.concept == "gm") for term in rest)
        and all(term.role or term.concept in _FILLERS | {"it", "him", "self", "no", "body"} for term in used)
        and not any(term.mended or term.form in _RECAPS for term in terms if term.concept != "now")
        and not any(voice.is_talk for voice in voices)
        and all(match.pattern.is_sure and _recalls_plainly(match, used) for match in found)
        and all(_stand_apart(*pair) for pair in pairwise(one for one in found if one.head.role != "manner"))
        and not any(_is_a_circumstance(match, voices) for match in found)
        and not any(map(_may_own_the_deed, pairwise(terms)))
        and last.concept not in _JOINTS
        and (marked or corrects or _is_no_remark(used, rest, voices[found[0].clause]))
    )


def with_headings(terms: Sequence[Term], voices: Sequence[Voiced], headings: Collection[str]) -> list[Term]:
    """In `Move: run to 7` the heading says no more than the deed. In `Feint: run to 7` it does."""
    labels = {term.start: term for voice in voices for term in voice.clause.terms if term.concept == "label"}
    return [labels.get(term.start, term) if term.concept in headings else term for term in terms]


def _is_the_subject(term: Term) -> bool:
    return term.concept == "me" and not term.link and term.form in ("", "nominative")


def _recalls_plainly(match: Match, used: set[Term]) -> bool:
    """`Run to the zombie and stab him`: there is only one name that it can mean."""
    return not match.recalled or list(match.recalled) == [term for term in used if term.concept in PEOPLE]


def _stand_apart(one: Match, other: Match) -> bool:
    """Else their words might be shared out otherwise."""
    if max(spot.term.start for spot in one.spots) > min(spot.term.start for spot in other.spots):
        return False
    leads = one.head.is_head and other.head.is_head and other.head.link in ("", "to", "for", "from")
    return one.clause != other.clause or (leads and other.head.form not in ("gerund", "third"))


def _is_a_circumstance(match: Match, voices: Sequence[Voiced]) -> bool:
    """A gerund that does not open the order may tell how things stood before."""
    opening = next(term for voice in voices for term in voice.live if term.role)
    return match.head.form == "gerund" and match.head.role != "manner" and opening.form != "gerund"


def _may_own_the_deed(pair: tuple[Term, Term]) -> bool:
    """`Выстрел немца` and `the zombie's knife` may be his."""
    one, other = pair
    if one.form == "owner":
        return not one.link and other.concept != "body"
    return (one.form, one.link, other.concept, other.form, other.link) == ("noun", "", "foe", "oblique", "")


def _is_no_remark(used: set[Term], rest: list[Term], voice: Voiced) -> bool:
    """One word with an exclamation or a filler may be one: `What a block!`"""
    anchors = [term for term in used if term.role]
    if voice.is_personal and all(term.role == "thing" and term.concept not in PEOPLE for term in anchors):
        return False  # `Я на 5` may only say where one stands.
    spoken = voice.is_personal and anchors[0].role == "deed"
    plain = _PLAIN | {"filler"} if voice.is_personal else _PLAIN
    spoken |= anchors[0].role == "deed" and anchors[0].form == "gerund"
    headed = any(term.concept == "label" for term in rest)
    return len(anchors) > 1 or spoken or headed or all(term.concept in plain for term in rest)
