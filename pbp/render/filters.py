"""The filters that templates use to speak of people, numbers and times in one language."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from fractions import Fraction

from pbp.board import Board, Sign
from pbp.language.people import Person
from pbp.language.text import visible
from pbp.render import drawing, inflection

NAMES = ("name", "is_player", "verb", "plural", "when", "listed", "percent", "capital", "draw")
_FEMININE_ENDING = re.compile(r"(?<=[лнт])а(?=(?:сь)?\b)")


class Filters:
    def __init__(
        self, language: str, people: Iterable[Person], zone: tzinfo, sign: Callable[[str], Sign]
    ) -> None:
        self._russian = language == "ru"
        self._language = language
        self._people = {person.handle: person for person in people}
        self._zone = zone
        self._sign = sign

    def _person(self, who: str | Person) -> Person:
        """Anything that is not a handle, such as a landmark, is its own name."""
        if isinstance(who, Person):
            return who
        return self._people.get(str(who)) or Person(str(who), str(who))

    def name(self, who: str | Person, case: str = "nominative") -> str:
        if case not in inflection.CASES:
            raise ValueError(f'there is no case "{case}"; choose from {", ".join(inflection.CASES)}')
        person = self._person(who)
        name = " ".join(visible(person.name).split())
        return inflection.decline(name, case, person.gender) if self._russian else name

    def is_player(self, who: str | Person) -> bool:
        return self._person(who).is_player

    def verb(self, who: str | Person, masculine: str, feminine: str, neuter: str | None = None) -> str:
        gender = self._person(who).gender or (inflection.gender_of(self.name(who)) if self._russian else "m")
        if gender == "n":
            derived = _FEMININE_ENDING.sub("о", feminine)
            return neuter or (derived if derived != feminine else masculine)
        return feminine if gender == "f" else masculine

    def plural(self, count: float, one: str, few: str, many: str | None = None) -> str:
        from babel import Locale

        form = Locale(self._language).plural_form(abs(count))
        return {"one": one, "many": many or few}.get(form, few)

    def when(self, moment: datetime | None) -> str:
        if moment is None:  # A GM's own template may take a deadline for granted.
            return "не назначен" if self._russian else "not set"
        from babel.dates import format_datetime, get_timezone_location

        local = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(self._zone)
        text = format_datetime(local, "EEEE, d MMMM, HH:mm", locale=self._language)
        offset = _offset(local.utcoffset() or timedelta())
        key = str(self._zone)
        if "/" not in key or key.startswith("Etc/"):
            return f"{text} {offset}"
        city = get_timezone_location(self._zone, locale=self._language, return_city=True)
        return f"{text} ({city}, {offset})"

    def listed(self, items: Iterable[object], last: str | None = None) -> str:
        words = [str(item) for item in items]
        if len(words) < 2:
            return "".join(words)
        return f"{', '.join(words[:-1])} {last or ('и' if self._russian else 'and')} {words[-1]}"

    def percent(self, chance: Fraction | float) -> str:
        """Whole percents, which never call a chance certain or hopeless when it is not."""
        whole = int(chance * 100 + Fraction(1, 2))
        if whole == 0 and chance > 0:
            return "<1%"
        return ">99%" if whole == 100 and chance < 1 else f"{whole}%"

    def capital(self, text: object) -> str:
        """Jinja's own `capitalize` would lower the rest."""
        return str(text)[:1].upper() + str(text)[1:]

    def draw(self, board: Board, badges: Mapping[str, str] | None = None, trail: Sequence[int] = ()) -> str:
        """A template may add what the turn did: a badge by handle, and a trail of cells."""
        added = {who: (badge,) for who, badge in (badges or {}).items()}
        pieces = tuple(replace(one, badges=added.get(one.who, ()) + one.badges) for one in board.pieces)
        names = {piece.who: self.name(piece.who) for piece in pieces}
        return drawing.draw(
            replace(board, pieces=pieces), names, self._sign, "м" if self._russian else "m", trail
        )


def _offset(offset: timedelta) -> str:
    if not offset:
        return "UTC"
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    return f"UTC{'-' if offset < timedelta() else '+'}{hours}" + (f":{minutes:02}" if minutes else "")
