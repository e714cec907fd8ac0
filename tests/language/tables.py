"""The demo casts, and reading a post as the referee does."""

from pbp.games.streetball import reading as streetball
from pbp.games.war import reading as war
from pbp.language.orders.formatting import Formatting, read_formatted
from pbp.language.people import Person
from pbp.language.reading import Cast
from pbp.language.text import live_words


def cast_of(*names, vocabulary=()):
    return Cast(tuple(Person(name, name) for name in names), vocabulary)


COURT = cast_of("Ваня", "Маша", "Леня", "Петя")
TEAMMATES = {"Ваня": "Маша", "Маша": "Ваня", "Леня": "Петя", "Петя": "Леня"}
SQUAD = ("Пабло", "Моника", "Гарет", "Даниель", "Заря")
ENEMIES = ("немец 1", "немец 2", "зомби")
FIELD = cast_of(*SQUAD, *ENEMIES)


def read_source(text, read):
    return read_formatted(live_words(text), Formatting.of(text), read)


def read_streetball(text, who="Ваня"):
    position = streetball.Position(5, 10 if who in ("Ваня", "Маша") else 1, 10)
    return read_source(text, lambda words: streetball.read(words, who, COURT, TEAMMATES[who], position))


def read_war(text, who="Пабло", landmarks=(), **more):
    foes = frozenset(SQUAD if who in ENEMIES else ENEMIES)
    scene = {"foes": foes, "landmarks": landmarks, "position": war.Position(0, 1), **more}
    return read_source(text, lambda words: war.read(words, who, FIELD, **scene))


READERS = {"streetball": read_streetball, "war": read_war}


def outcome(reading):
    return reading.order or reading.status
