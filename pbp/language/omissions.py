"""Half an order is a wrong reading. Where an order leaves a part out, nothing in its post may look like one.

The other checks pass over a word that is probably colour. This one does so only if it is plainly not the
author's deed of this turn.
"""

from pbp.language.audit import Heard
from pbp.language.parts import Doubt, Leftover, Part, Rules
from pbp.language.text.tokens import Term

_IN_PASSING = ("past", "behind", "about", "from")
"""The prepositions of an action word that is only a circumstance: `мимо блока`, `under fire`."""


def omissions(clauses: list[Heard], order: list[Part], parts: list[Part], rules: Rules) -> list[Doubt]:
    denied = [part for part in parts if part.deed.negated]
    spent = {term for part in (*order, *denied) for term in (part.deed.head, *part.deed.details)}
    revision = max((part.deed.revision for part in (*order, *denied)), default=0)
    begins = min((part.deed.start for part in order), default=0)
    beside = {part.deed.sentence + step for part in order for step in (-1, 0, 1)}
    doubts = []
    for each, following in zip(clauses, [*clauses[1:], None], strict=False):
        terms = [term for term in each.clause.terms if term not in spent and _may_count(term)]
        if not terms or each.revision < revision or _is_a_title(each, following):
            continue
        follows = terms[-1].start > begins if order else each.whose == "own"
        if rules.omits(order, Leftover(terms, follows, each.sentence in beside, each.whose)):
            doubts.append(each.doubt("not_understood"))
    return doubts


def _may_count(term: Term) -> bool:
    return not term.negated and not (term.role == "action" and term.link in _IN_PASSING)


def _is_a_title(heard: Heard, following: Heard | None) -> bool:
    """`Move:` in a form, filled in or not."""
    if any(deed.heading or deed.negated for deed in heard.deeds):
        return True
    return len(heard.clause.terms) == 1 and following is not None and following.clause.opens_with("colon")
