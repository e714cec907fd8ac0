"""What a clause changes about the deeds before it in its sentence."""

from pbp.language.parts import Deed, Footing
from pbp.language.sentences import Clause
from pbp.language.text.tokens import WORD, Term

_EVERYONE = ("guys", "everyone", "everybody", "lads", "folks", "people", "team")
_UNOWNED = ("noun", "infinitive", "base", "")
"""The forms that do not say whose deed it is."""


def reconsider(clause: Clause, deeds: list[Deed], before: list[Deed], listed: list[Deed]) -> None:
    """`deeds` are the clause's own, `before` the last clause's, and `listed` the sentence's last few."""
    if not clause.terms or not (deeds or listed):
        return
    if "refuse" in clause.concepts and clause.opens_with("and") and clause.terms[0].form == "infinitive":
        # `бросать и пасовать не буду`
        for deed in before[-1:]:
            deed.negated |= deed.form == "infinitive"
    if clause.opens_with("and", "then") and any(deed.form == "second" for deed in deeds[:1]):
        # `финт на 3 и бросай` is all advice.
        _doubt_unowned(before)
    if clause.opens_with("dash") and "was" in clause.concepts and not any(deed.head for deed in deeds):
        # `финт на 6, пас — вот это была комбинация`
        _doubt_unowned(listed)
    if clause.opens_with("bracket") and clause.said == {"earlier"}:
        # `move 7, intercept (old order)`
        _doubt_unowned(listed)
    if clause.terms[-1].word in ("мимо", "позади"):
        _doubt_unowned(deeds)
    if clause.terms[-1].word in _EVERYONE and not clause.terms[-1].link:
        # `Take cover, guys!`
        _doubt_unowned([deed for deed in (deeds or before)[-1:] if not deed.find("name", "number")])
    if _places_another(clause):
        # `Я на 5, мяч у меня` says where everything is.
        _doubt_unowned([deed for deed in before if deed.head is None])
    doubt_recap(clause, deeds, before)


def doubt_recap(clause: Clause, deeds: list[Deed], before: list[Deed]) -> None:
    """What is narrated before a `now` may be of the last turn: `Перезарядился, теперь стреляю`."""
    if "now" not in clause.concepts or not any(deed.is_ordered for deed in deeds):
        return
    for deed in before:
        if deed.footing == Footing.TOLD:
            deed.lower(Footing.FAINT)


def _places_another(clause: Clause) -> bool:
    first, last = clause.terms[0], clause.terms[-1]
    if len(clause.terms) > 3 or first.link or not clause.opens_with("comma"):
        return False
    held = first.role == "thing" and (last.link == "near" or last.word == "у меня")
    return held or (first.form == "nominative" and last.concept == "number")


def _doubt_unowned(deeds: list[Deed]) -> None:
    for deed in deeds:
        if deed.form in _UNOWNED:
            deed.lower(Footing.FAINT)


def fills_in_none(clause: Clause, words: list[Term], before: list[Deed]) -> bool:
    """Whether the clause is the `none` of a form. After a colon or dash it also bears on the word before."""
    if not clause.opens_with("colon", "dash"):
        return False
    dash = clause.opens_with("dash")
    empty = clause.said == {"no"} or (dash and not clause.terms)
    deed = before[-1] if before else None
    if deed and deed.head is None and empty:
        deed.lower(Footing.NONE if len(deed.details) == 1 and deed.details[0].role else Footing.FIRM)
    elif deed and deed.head is None and dash and not any(term.link for term in deed.details):
        # `Укрытие — для трусов`
        deed.lower(Footing.FAINT if any(term.link == "for" for term in words[:1]) else Footing.FIRM)
    elif deed and deed.form == "infinitive":
        # `Стрелять в немца — только патроны тратить`
        judges = dash and WORD in clause.concepts and not any(term.link for term in words)
        deed.lower(Footing.FAINT if judges else Footing.FIRM)
    elif deed and deed.head and deed.form in ("noun", "base", ""):
        # `Перехват — лучшее действие` is said of the action, and does not order it.
        remark = not any(term.is_anchor for term in words) and bool(clause.concepts & {WORD, "it", "praise"})
        if dash and words and words[0].concept == "it":
            deed.lower(Footing.NONE)
        elif not deed.details:
            deed.heading, deed.negated = not remark, deed.negated or empty
            deed.lower(Footing.FAINT if remark and dash else Footing.FIRM)
    return empty and clause.opens_with("colon")
