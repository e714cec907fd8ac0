"""The demo casts, and reading a post as the referee does."""

from pbp.games.streetball import reading as streetball
from pbp.games.war import reading as war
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


def read_streetball(text, who="Ваня"):
    return streetball.read(live_words(text), who, COURT, TEAMMATES[who])


def read_war(text, who="Пабло", landmarks=(), **more):
    foes = frozenset(SQUAD if who in ENEMIES else ENEMIES)
    return war.read(live_words(text), who, FIELD, foes=foes, landmarks=landmarks, **more)


READERS = {"streetball": read_streetball, "war": read_war}


def outcome(reading):
    return reading.order or reading.status
