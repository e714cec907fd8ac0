"""From deeds to parts of an order, with each stray target joined to the deed that lacks it."""

from dataclasses import replace

from pbp.language.corrections import LOOK_BACK, retargeted
from pbp.language.lexicon.morphology import FINITE, is_real, russian_form
from pbp.language.parts import MISSING, Deed, Footing, Part, Rules, doubtful
from pbp.language.text.tokens import WORD

_MOST_DETAILS = 24


def parts_of(deeds: list[Deed], rules: Rules) -> list[Part]:
    """Every part that the deeds give or take back, in the order written. An unknown deed has no `kind`."""
    parts = []
    for deed in _joined(deeds, rules):
        found = rules.parts(deed)
        if not found and _is_unknown_use(deed):
            deed.lower(Footing.FAINT)
            deed.unknown_verb, deed.is_present = True, deed.form == "first"
        if not found and (deed.unknown_verb or _is_loose_end(deed)):
            deed.lower(Footing.FAINT)
            found = [Part("action", "", problem="no_target")]
        for part in found:
            part.deed = deed
            if deed.heading and part.problem in MISSING and not deed.details:
                continue
            if deed.condition is not None and not rules.restates(deed.condition, part):
                part = doubtful(part, "condition")
            elif deed.hedged:
                part = doubtful(part, "alternatives")
            parts.append(part)
    return parts


def _is_unknown_use(deed: Deed) -> bool:
    """An everyday verb that the game makes nothing of is as good as unknown: `ставлю подножку`."""
    if not deed.head or deed.head.role != "loose" or deed.leads or deed.find("body", "dice"):
        return False
    return deed.footing == Footing.FIRM or not deed.is_plain or bool(deed.find("name"))


def _is_loose_end(deed: Deed) -> bool:
    """Words that mean nothing to the game, in a place where a part of an order would stand."""
    if deed.head or deed.footing < Footing.STRAY or "because" in deed.openers:
        return False
    if deed.leads_off or any(term.is_anchor and not term.negated for term in deed.details):
        return True
    if not deed.find(WORD):
        return False
    first = deed.details[0]
    alone = len(deed.details) == 1 and not first.link
    if first.concept == WORD and (alone or deed.openers) and not is_real(first.word):
        # `на 7, пдбр`
        return True
    if alone and "comma" in deed.openers and russian_form(first.word) == "noun":
        return True
    listed = "then" in deed.openers or ("and" in deed.openers and alone and first.is_strange)
    return listed and russian_form(first.word) not in FINITE


def _joined(deeds: list[Deed], rules: Rules) -> list[Deed]:
    joined: list[Deed] = []
    for deed in map(_cut_short, deeds):
        last = joined[-1] if joined else None
        if last is None or len(last.details) >= _MOST_DETAILS:
            joined.append(deed)
        elif _is_fragment(deed) and deed.revision > last.revision:
            joined.append(deed if _is_whole(deed, rules) else retargeted(deed, joined[-LOOK_BACK:]))
        elif last.unknown_verb and deed.head and not deed.details and deed.revision > last.revision:
            # `чиню Гарета, в смысле перевязываю`
            joined[-1] = replace(deed, details=[term for term in last.details if term.is_anchor])
        elif _is_fragment(deed) and "or" in deed.openers and last.head and not _is_whole(deed, rules):
            joined.append(retargeted(deed, [last]))
        elif _is_fragment(deed) and (_belongs_to(deed, last) or _completes(deed, last, rules)):
            joined[-1] = _merged(last, deed)
        elif _is_fragment(last) and deed.head and _completes(last, deed, rules):
            joined[-1] = _merged(deed, last)
        else:
            joined.append(deed)
    return joined


def _cut_short(deed: Deed) -> Deed:
    """A clause with no end keeps its first words, and is a question if that loses a target."""
    if len(deed.details) <= _MOST_DETAILS:
        return deed
    ranked = sorted(deed.details, key=lambda term: not term.is_anchor)
    kept = sorted(ranked[: _MOST_DETAILS // 2] + ranked[-1:], key=lambda term: term.start)
    return replace(deed, details=kept, hedged=deed.hedged or ranked[_MOST_DETAILS // 2].is_anchor)


def _is_fragment(deed: Deed) -> bool:
    return deed.head is None and deed.footing == Footing.FIRM


def _is_whole(fragment: Deed, rules: Rules) -> bool:
    """`нет, гранату в немца 2` is a new action, not a new target for the old one."""
    return any(part.slot == "action" and not part.problem for part in rules.parts(fragment))


def _may_join(fragment: Deed, deed: Deed) -> bool:
    later = "then" in fragment.openers and fragment.start > deed.start
    near = abs(deed.sentence - fragment.sentence) <= 1 and deed.revision == fragment.revision
    return near and not later and not deed.negated and deed.footing >= Footing.FAINT


def _completes(fragment: Deed, deed: Deed, rules: Rules) -> bool:
    """`бросаю. в кольцо`."""
    if not _may_join(fragment, deed) or not any(
        term.is_anchor and not term.negated for term in fragment.details
    ):
        return False
    tied = fragment.alone or fragment.details[0].link or {"colon", "dash"} & set(fragment.openers)
    if fragment.sentence != deed.sentence and not tied and (fragment.openers or fragment.end < deed.start):
        # It belongs to the rest of its own sentence: `уезжаю, буду 5-го`.
        return False
    leads_somewhere = any(term.link in ("to", "toward") for term in fragment.find("number"))
    leads_somewhere &= bool(fragment.details[0].link)
    if leads_somewhere and (fragment.start < deed.start or "and" in fragment.openers):
        # In `на 5, бросок` the cell has a preposition of its own, and is no target of the throw.
        return False
    return any(part.problem in MISSING for part in rules.parts(deed))


def _belongs_to(fragment: Deed, deed: Deed) -> bool:
    """Whether its punctuation ties a fragment to the deed before it, even to one that lacks nothing."""
    if not _may_join(fragment, deed):
        return False
    together = deed.sentence == fragment.sentence
    unlinked = not any(term.link for term in fragment.details)
    if not deed.details:
        if together and "bracket" in fragment.openers and fragment.find("name"):
            return True
        # `Отбор: 5`, `блок, клетка 5`
        return (together or len(fragment.details) > 1) and (
            deed.heading or (unlinked and bool(fragment.find("number")))
        )
    if together and deed.head and deed.find("cell") and not deed.find("number") and fragment.find("number"):
        # `отбор на своей клетке, на 4`
        return fragment.openers == ("comma",)
    if together and _is_fragment(deed):
        # `мяч — Пете`, `штык / немец 1`
        named = unlinked and bool(fragment.find("name")) and not deed.find("name", "number")
        if named or fragment.openers == ("dash",):
            return True
    if fragment.openers == ("dash",) and fragment.start == deed.end + 1 and deed.find("name"):
        # `немца 1-2`
        return bool(fragment.find("number"))
    if not together or not fragment.openers or not set(fragment.openers) <= {"and", "comma", "also"}:
        return False
    # `немца 1 и немца 2`, `немца 1 и 2`, `Резкость и Яркость`
    names = [] if deed.find("number") else deed.find("name")
    if names and fragment.find("name"):
        # In `run to the zombie and bayonet him` the weapon is a verb.
        return not any(term.role == "thing" and term.form == "base" for term in fragment.details[:1])
    numbered = bool(fragment.find("number")) and any(name.number for name in names)
    things = unlinked and all(term.role == "thing" for term in fragment.details)
    return "and" in fragment.openers and (numbered or things)


def _merged(deed: Deed, fragment: Deed) -> Deed:
    return replace(
        deed,
        details=sorted(deed.details + fragment.details, key=lambda term: term.start),
        start=min(deed.start, fragment.start),
        end=max(deed.end, fragment.end),
        sentence=max(deed.sentence, fragment.sentence),
        hedged=deed.hedged or fragment.hedged,
        condition=deed.condition or fragment.condition,
        openers=deed.openers + tuple(opener for opener in fragment.openers if opener == "same"),
    )
