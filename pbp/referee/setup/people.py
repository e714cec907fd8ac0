"""Whom the GM means by a name."""

from pbp.errors import PbpError, suggest
from pbp.language.people import Person
from pbp.language.text import bare, folded
from pbp.messages import _


def find_person(name: str, people: list[Person]) -> Person:
    """The one character with this handle, name or alias, in any letter case."""

    def key(text: str) -> str:
        return folded(bare(text))

    found = [person for person in people if key(person.handle) == key(name)] or [
        person for person in people if key(name) in map(key, (person.name, *person.aliases))
    ]
    if len(found) == 1:
        return found[0]
    handles = [person.handle for person in found or people]
    raise PbpError(_('"{name}" does not name one character of this game.', name=name), suggest(name, handles))
