"""All that the GM reads, as data: worded only once the reader's language and front end are known.

The English stands in the code, and the Russian in `locale/`. `make messages` brings that up to date.
"""

import gettext
import locale
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
LOCALES = Path(__file__).with_name("locale")


@dataclass(frozen=True)
class Audience:
    language: str = "en"
    at_desk: bool = False
    label: Callable[[str], str] = str
    """What this front end calls a config key."""

    def say(self, value: object) -> str:
        return value.worded(self) if isinstance(value, Wordable) else str(value)


class Wordable:
    """`str` gives the English of the terminal."""

    def worded(self, audience: Audience) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.worded(Audience())


@dataclass(frozen=True)
class Message(Wordable):
    code: str
    """Its key in the catalogue, which is its English."""
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
    plural: str = ""
    count: int = 1

    def worded(self, audience: Audience) -> str:
        words = catalogue(audience.language)
        text = words.ngettext(self.code, self.plural, self.count) if self.plural else words.gettext(self.code)
        return text.format(**{name: audience.say(value) for name, value in self.values.items()})


@dataclass(frozen=True)
class ByFrontEnd(Wordable):
    """Advice that names a command in the terminal, and a button at the desk. Either may be left out."""

    terminal: Wordable | str = ""
    desk: Wordable | str = ""

    def worded(self, audience: Audience) -> str:
        return audience.say(self.desk if audience.at_desk else self.terminal)


@dataclass(frozen=True)
class Setting(Wordable):
    """A config key, such as `forum.thread` or `players.2.account`. The desk shows its label."""

    key: str

    def worded(self, audience: Audience) -> str:
        return audience.label(self.key)


@dataclass(frozen=True)
class Joined(Wordable):
    parts: tuple[object, ...]
    separator: str = " "

    def worded(self, audience: Audience) -> str:
        return self.separator.join(filter(None, map(audience.say, self.parts)))


@dataclass(frozen=True)
class InEachLanguage(Wordable):
    """Words that the templates give, since players read them too."""

    texts: Mapping[str, str] = field(hash=False)

    def worded(self, audience: Audience) -> str:
        return self.texts[audience.language]


@dataclass(frozen=True)
class Recalled(Wordable):
    """What `stored` gave, worded again."""

    texts: Mapping[str, str] = field(hash=False)

    def worded(self, audience: Audience) -> str:
        text = self.texts.get(audience.language + " desk" * audience.at_desk, self.texts[audience.language])
        return re.sub("\0(.*?)\0", lambda key: audience.label(key[1]), text)


def stored(message: Wordable) -> dict[str, str]:
    """As JSON, for whichever audience looks next."""
    return {
        language + " desk" * at_desk: message.worded(Audience(language, at_desk, "\0{}\0".format))
        for language in LANGUAGES
        for at_desk in (False, True)
    }


def _(english: str, /, **values: object) -> Message:
    """`{name}` is filled in from `values`, which may themselves be wordable."""
    return Message(english, values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message that depends on `{count}`."""
    return Message(one, {"count": count, **values}, many, count)


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("pbp", LOCALES, [language])


def system_language() -> str:
    """The locale's language by gettext's variables, or on Windows by the user's region."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "ru" if name.lower().startswith("ru") else "en"
