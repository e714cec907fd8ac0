"""Reading a post as a vote, and a message as a night action."""

import re
import tomllib
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files

from pbp.errors import PbpError
from pbp.games.mafia.orders import NO_ELIMINATION, Order, parse
from pbp.games.mafia.state import USE, Town
from pbp.games.voting.ballots import BallotReader
from pbp.language.lexicon.name_matching import Fit, NameList
from pbp.language.people import Person
from pbp.language.reading import Cast, Problem, Reading

NOTHING = Reading("none")


def _any_of(words: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{'|'.join(sorted(words, key=len, reverse=True))})(?![\w'])", re.I)


_WORDS = tomllib.loads(files(__package__).joinpath("night_words.toml").read_text("utf-8"))
_ACTIONS = {action: _any_of(words) for action, words in _WORDS["actions"].items()}
_HOLD, _FILLERS, _WITHDRAWALS = (_any_of(_WORDS[kind]) for kind in ("hold", "fillers", "withdrawals"))
_EMPHASIS = re.compile(r"\[/?(?:b|color|order)\b[^\]]*\]", re.I)
_MOST_WORDS = 200


@lru_cache(maxsize=16)
def _readers(people: tuple[Person, ...]) -> tuple[BallotReader, NameList]:
    names = {person.handle: (person.name, *person.aliases) for person in people}
    return BallotReader(names), NameList(names)


def read(town: Town, cast: Cast, who: str, text: str) -> Reading:
    ballots, names = _readers(cast.people)
    if town.phase == "day":
        return _vote(town, ballots, who, text)
    return _night_action(town, names, who, text) if town.phase == "night" else NOTHING


def _vote(town: Town, reader: BallotReader, who: str, text: str) -> Reading:
    if not (ballots := reader.read(text, who)):
        return NOTHING
    last = ballots[-1]
    living = [name for name in last.candidates if name in town.living]
    if last.kind == "question" or (last.kind == "vote" and not living):
        code = "vote_unclear" if last.kind == "question" else "vote_dead"
        readings = tuple(str(Order("vote", name)) for name in living)
        details = {} if last.candidates else {"unknown_name": last.typed}
        return Reading("unclear", problems=(Problem(code, last.quote, readings, details),))
    order = (
        Order("vote", living[0]) if living else Order("unvote" if last.kind == "unvote" else NO_ELIMINATION)
    )
    return Reading("ok", str(order), spans=_last_place(last.typed or last.quote, text))


def _last_place(words: str, text: str) -> tuple[tuple[int, int], ...]:
    at = text.rfind(words)
    return ((at, at + len(words)),) if at >= 0 else ()


def _night_action(town: Town, names: NameList, who: str, text: str) -> Reading:
    """Sure or a question: nobody may have to confirm a reading, since the wait would show who acted."""
    plain = _EMPHASIS.sub("", text).replace("’", "'")
    role = town.role_of(who)
    own, patterns = role.actions, _ACTIONS
    if role.ability:
        patterns = {**_ACTIONS, USE: _any_of([*_WORDS["actions"][USE], re.escape(role.ability)])}
    verbs = [action for action, words in patterns.items() if words.search(plain)]
    rest = plain
    for words in (*(patterns[verb] for verb in verbs), _HOLD, _FILLERS):
        rest = words.sub(" ", rest)
    rest = " ".join(re.findall(r"[\w'-]+", rest))
    holds, whole = bool(_HOLD.search(plain)), ((0, len(text)),)
    if holds and not rest:
        return Reading("ok", "hold", spans=whole)
    match = names.match(rest) if rest else None
    # With no verb the words may be mere talk, so the name must be whole.
    sure = match and match.fit <= (Fit.SLIP if verbs else Fit.INFLECTED) and not holds and "?" not in plain
    mentions = (names.match(word) for word in rest.split()[:_MOST_WORDS] if len(word) > 2)
    targets = (
        match.people
        if match
        else [name for one in mentions if one and one.fit <= Fit.PART for name in one.people]
    )
    meant = [str(Order(action, target)) for action in verbs or own for target in dict.fromkeys(targets)]
    allowed = [order for order in meant if _is_allowed(town, who, order)]
    if sure and len(meant) == len(allowed) == 1:
        return Reading("ok", allowed[0], spans=whole)
    if not (meant or (own and (verbs or holds or _WITHDRAWALS.search(plain)))):
        return NOTHING
    code = _refusal(own, verbs, who in targets) if meant and not allowed else "night_unclear"
    return Reading("unclear", problems=(Problem(code, plain.strip()[:200], (*allowed[:8], "hold")),))


def _refusal(own: Sequence[str], verbs: Sequence[str], at_oneself: bool) -> str:
    if verbs and not set(verbs) & set(own):
        return "night_no_ability"
    return "night_oneself" if at_oneself else "night_dead"


def _is_allowed(town: Town, who: str, order: str) -> bool:
    try:
        return bool(parse(town, who, order))
    except PbpError:
        return False
