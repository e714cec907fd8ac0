"""Where and how fast one deed of a post moves a fighter."""

from pbp.games.war.reading_field import Field, misnamed
from pbp.language.lexicon.morphology import dictionary_form, forms_of, is_animate
from pbp.language.parts import Deed, Part, doubtful
from pbp.language.text import bare
from pbp.language.text.tokens import WORD, Term, scan

PACES = ("walk", "run", "sprint", "ride", "fly")
_PACE_OF = {"on_the_walk": "walk", "at_a_sprint": "sprint", **{pace: pace for pace in PACES}}
_GOALS = ("to", "toward", "behind", "for", "near")
_WITH = ("с", "со")
"""Before a place these say `from`, and before a person `with`."""
_LEAVING = ("убе", "отбе", "отхо", "отош", "отойд", "отпол", "упол", "ухо", "пяч", "пят")
"""Russian verbs that say `away` by their prefix."""


def move(deed: Deed, field: Field) -> Part:
    """B29: an unnamed pace is a run."""
    pace = "walk" if deed.find("slowly") else _PACE_OF.get(deed.concept, "")
    part = Part("move", pace or ("walk" if deed.concept == "step" else "run"), note="pace" if pace else "")
    people = [term for term in deed.find("name", "enemy", "someone") if term.people != (field.who,)]
    toward = [term for term in people if term.link in (*_GOALS, "at") or _is_object(term, deed)]
    if deed.head and deed.head.word.startswith(("сбли", "схож", "сход")):
        toward += [term for term in people if term.preposition in _WITH]
    if any(term.link in ("to", "toward") for term in deed.find(WORD, "place")):
        # `к стене рядом с Моникой`
        toward = [term for term in toward if term.link != "near"]
    if toward:
        fits = tuple(dict.fromkeys(who for term in toward for who in term.people))
        options = [Part("move", part.kind, f"to {who}", pointed=True, note=part.note) for who in fits]
        return options[0] if len(options) == 1 else misnamed("move", part.kind, fits, options)
    place = _place(deed, field.landmarks)
    if place not in field.landmarks and any(map(_is_a_stranger, deed.find(WORD))):
        return misnamed("move", part.kind, (), [part])
    fled = [term for term in people if term.link == "from" and term.preposition not in _WITH]
    part.target = f"to {place}" if place else _way(deed, fled)
    part.pointed = bool(deed.find("place", "number"))
    if numbers := deed.find("number"):
        position = len(numbers) == 1 and numbers[0].link in ("to", "toward") and numbers[0].form != "ordinal"
        # `на 10 метров` is how far, and `на отметку 10` or `to 10 m` is where.
        if part.target or not position or any(term.word.startswith("метр") for term in deed.find("metres")):
            return doubtful(part, "distance")
        part.target = f"to {numbers[0].number}"
    return part


def _is_object(term: Term, deed: Deed) -> bool:
    """`approach the zombie`."""
    return (
        not (term.link or term.form)
        and term.word.isascii()
        and bool(deed.head and term.start > deed.head.start)
    )


def _is_a_stranger(term: Term) -> bool:
    """`к Карлосу`, `к офицеру`: a person who is not in the cast."""
    return term.link in _GOALS and term.form != "adjective" and (term.capital or is_animate(term.word))


def _way(deed: Deed, fled: list[Term]) -> str:
    if len(fled) == 1 and len(fled[0].people) == 1:
        return f"away from {fled[0].people[0]}"
    if (
        fled
        or deed.find("away")
        or deed.concept == "retreat"
        or (deed.head and deed.head.word.startswith(_LEAVING))
    ):
        return "away"
    return "forward" if deed.find("forward") or deed.concept == "advance" else ""


def _place(deed: Deed, landmarks: tuple[str, ...]) -> str:
    """The landmark that the deed leads to, or else the dictionary form of the place that it names."""
    goals = [term for term in deed.find("place") if term.link != "from"]
    goals = goals or [term for term in deed.find(WORD, "mount", "ground") if term.link in _GOALS]
    nouns = [term for term in goals if term.form != "adjective"] or goals
    if not nouns:
        return ""
    # An English preposition governs every word after it, of which the last is the noun.
    noun = nouns[-1] if nouns[0].word.isascii() else nouns[0]
    typed = noun.word.split()
    holding = [landmark for landmark in landmarks if _holds(landmark, typed)]
    exact = [landmark for landmark in holding if len(scan(landmark)) == len(typed)]
    if len(exact or holding) == 1:
        return (exact or holding)[0]
    return bare(" ".join(map(dictionary_form, typed)))


def _holds(landmark: str, typed: list[str]) -> bool:
    own = [term.word for term in scan(landmark)]
    forms = {spelling for word in own for spelling, _ in forms_of(word)}
    return all(word in forms or dictionary_form(word) in own for word in typed)
