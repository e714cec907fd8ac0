"""Whose deeds a clause tells of."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pbp.language.lexicon.morphology import FINITE
from pbp.language.lexicon.term import PEOPLE, Term
from pbp.language.orders.clauses import JOINED, LINE_ENDS, Clause

Subject = Literal["", "I", "hero", "other"]
"""`hero` is the author's character in the third person. Empty if nothing says, as in `Shoot the zombie`."""
OWN = ("I", "hero")
AUXILIARIES = ("intend", "wish", "do", "be", "was")
_OTHERS = frozenset({"friend", "foe", "you", "they", "we"})


def subjects(sentences: Sequence[Sequence[Clause]]) -> Iterator[list[tuple[Subject, bool]]]:
    """For each clause, its subject, and whether the clause says so itself."""
    protagonist: Subject = ""
    for sentence in sentences:
        if sentence[0].openers & LINE_ENDS and protagonist == "other":
            protagonist = ""
        found = list(_of_a_sentence(sentence, protagonist))
        yield found
        for clause, (subject, _) in zip(sentence, found, strict=True):
            name = _named(clause)
            if subject == "I":
                protagonist = "other"
            elif (
                name
                and name.concept in PEOPLE
                and len(clause.terms) > 1
                and not clause.openers & {"that", "where"}
            ):
                protagonist = "hero" if name.concept == "me" else "other"
            elif clause.concepts & PEOPLE == {"me"}:
                protagonist = "hero"


def is_called(clause: Clause) -> bool:
    """It only names someone who is spoken to."""
    named = [term for term in clause.terms if term.concept not in ("filler", "aside", "let")]
    return len(named) == 1 and named[0].concept in _OTHERS | {"stranger"} and _may_be_subject(named[0])


def names_another(clause: Clause) -> bool:
    """Someone else is named before a deed."""
    return any(
        name.concept in _OTHERS and _may_be_subject(name) and any(one.is_head for one in clause.terms[index:])
        for index, name in enumerate(clause.terms)
    ) or is_called(clause)


def _of_a_sentence(sentence: Sequence[Clause], protagonist: Subject) -> Iterator[tuple[Subject, bool]]:
    """`protagonist` is whom `he` and a verb with no subject would mean."""
    subject: Subject = ""
    main: Subject = ""
    called = listed = False
    for before, clause in zip([None, *sentence], sentence, strict=False):
        if subject == "hero":
            protagonist = "hero"
        elif before and "he" in clause.concepts and before.concepts & _OTHERS and not _is_a_gerund(before):
            protagonist = "other"
        if before and before.is_subordinate and clause.openers & {"comma", "dash", "colon"}:
            subject = main
        own = _stated(clause, protagonist, is_first=not subject)
        narrated = before and any(term.is_head and term.form in ("third", "past") for term in before.terms)
        listed = listed or (subject == "other" and "colon" in clause.openers and bool(narrated))
        goes_on = clause.openers & JOINED or called or narrated or listed or clause.has_verb
        if own or (subject == "other" and not goes_on):
            subject = own
        main = main if clause.is_subordinate else subject
        called = called or is_called(clause)
        yield subject, bool(own)


def _stated(clause: Clause, protagonist: Subject, is_first: bool) -> Subject:
    verb = next((term for term in clause.terms if term.form in FINITE), None)
    if any(term.form == "first" for term in clause.terms if term is verb or term.is_head):
        return "I"
    if _is_a_gerund(clause):
        return ""
    if name := _named(clause):
        return "" if _is_a_target(name, clause) else _of_a_name(name, protagonist)
    if not verb:
        return "other" if _is_anothers(clause) else ""
    before = [term for term in clause.terms if term.start < verb.start and not term.link]
    # In `мяч подбирает` the game's own thing is what is acted on.
    acts = verb.role == "deed" or verb.concept == "intend"
    nouns = [term for term in before if term.form in ("noun", "base") and not term.is_head]
    if verb.form in ("second", "we") or any(
        not (acts and term.role and term.form == "noun") for term in nouns
    ):
        return "other"
    if later := next((term for term in clause.terms if term.form == "nominative" and not term.link), None):
        return _of_a_name(later, protagonist)
    return protagonist if is_first and verb.form in ("third", "past") else ""


def _is_a_gerund(clause: Clause) -> bool:
    """`Seeing Ann`: it has the subject of its sentence, whomever it names."""
    return [term.form for term in clause.terms[:1]] == ["gerund"] and not clause.has_verb


def _of_a_name(name: Term, protagonist: Subject) -> Subject:
    if name.concept == "he":
        return protagonist or "hero"
    return "I" if name.concept == "I" else "hero" if name.concept == "me" else "other"


def _named(clause: Clause) -> Term | None:
    """The last name or pronoun before the first verb or deed."""
    found = None
    for term in clause.terms:
        if found and found.concept == "I" and term.role and not term.values:
            break  # `I knife the German`.
        if term.is_head or term.form in FINITE or term.concept in AUXILIARIES:
            break
        if term.concept in _OTHERS | {"I", "me", "he", "stranger"} and _may_be_subject(term):
            found = term
    return found


def _may_be_subject(term: Term) -> bool:
    return not term.link and term.form in ("", "nominative", "noun")


def _is_a_target(name: Term, clause: Clause) -> bool:
    """A name that nothing is said of: `Target: the zombie`, `I meant Ann`."""
    if name.concept == "friend":
        return len(clause.terms) == 1 and "correction" in clause.openers
    later = [term for term in clause.terms if term.start > name.start]
    acts = any(
        (term.is_head and term.form in ("base", "gerund")) or term.concept == "number" for term in later
    )
    return name.concept == "foe" and not clause.has_verb and not acts


def _is_anothers(clause: Clause) -> bool:
    """Russian says whose a deed is with no subject too: `у Лени блок`, `Маше лучше бежать`."""
    if not clause.terms or clause.terms[0].concept not in ("friend", "foe"):
        return False
    name = clause.terms[0]
    advised = (
        name.form == "dative" and not name.link and any(term.form == "infinitive" for term in clause.terms)
    )
    return advised or name.link == "near"
