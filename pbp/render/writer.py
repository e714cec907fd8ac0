"""Templates and phrases, filled in for one game in one language."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, pass_context
from jinja2.sandbox import SandboxedEnvironment

from pbp.board import Sign
from pbp.errors import PbpError
from pbp.language.people import Person
from pbp.language.reading import Problem
from pbp.messages import ByFrontEnd, _
from pbp.render import filters, lines, marks
from pbp.render.dialects import Dialect
from pbp.render.library import Library, broken, compiled
from pbp.render.lines import Line
from pbp.render.markup import write
from pbp.render.prose import forum_markup
from pbp.render.splitting import in_parts

__all__ = ["Writer", "forum_markup"]


class Writer:
    """`folders` are `templates` folders, searched in order before the built-in one.

    A writer reads each file once, so make a new one to see a GM's edits.
    """

    def __init__(
        self,
        language: str,
        *,
        game: str,
        people: Iterable[Person],
        folders: Sequence[Path] = (),
        zone: tzinfo = UTC,
    ) -> None:
        self._library = Library(language, game, folders)
        self._jinja = SandboxedEnvironment(
            loader=self._library,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            extensions=[marks.TypedTags, "jinja2.ext.do", "jinja2.ext.loopcontrols"],
        )
        self._speech = speech = filters.Filters(language, people, zone, self.sign)
        self._jinja.filters.update({name: _never_folded(getattr(speech, name)) for name in filters.NAMES})
        self._jinja.filters[marks.own_lines.__name__] = marks.own_lines
        self._jinja.globals.update(
            phrase=self._phrase, problem=self._problem, label=self._label, phrases=self._phrases
        )

    def plain(self, template: str, /, **context: Any) -> str:
        return _unmarked(self._render(template, context))

    def lines(self, template: str, /, **context: Any) -> list[Line]:
        return lines.parse(self._render(template, context))

    def marked_up(self, template: str, dialect: Dialect, /, **context: Any) -> str:
        """A post of any length, with no marker."""
        return write(lines.parse(self._render(template, context)), dialect).strip()

    def post(
        self, template: str, dialect: Dialect, limit: int, marker: Callable[[int, int], str], **context: Any
    ) -> list[str]:
        """The post's parts, each within `limit` and ending with the line `marker(part, parts)`."""
        return in_parts(lines.parse(self._render(template, context)), dialect, limit, marker)

    def whole(self, template: str, dialect: Dialect, /, **context: Any) -> str:
        """In a forum's markup, as one piece with no marker."""
        return self.post(template, dialect, sys.maxsize, lambda part, parts: "", **context)[0].strip()

    def phrase(self, section: str, key: str, /, **details: Any) -> str:
        return _unmarked(self._phrase(section, key, **details))

    def problem(self, problem: Problem) -> str:
        return _unmarked(self._problem(problem))

    def when(self, moment: datetime) -> str:
        return self._speech.when(moment)

    def sign(self, key: str) -> Sign:
        text, _space, meaning = self.phrase("signs", key).partition(" ")
        return Sign(key, text, meaning)

    def label(self, key: str) -> str:
        return _unmarked(self._label(key))

    def _render(self, template: str, context: Mapping[str, Any]) -> str:
        try:
            return self._jinja.get_template(template).render(context)
        except PbpError:
            raise
        # A template is a program that a GM may have written, so it can raise anything.
        except Exception as error:
            raise self._library.fault(error, template) from error

    def _phrase(self, section: str, key: str, /, **details: Any) -> str:
        phrase = self._library.phrase(section, str(key))
        if phrase is None:
            raise PbpError(
                ByFrontEnd(
                    terminal=_(
                        'No words.toml has "{key}" under [{section}]. Add it to the game\'s templates.',
                        key=key,
                        section=section,
                    ),
                    desk=_("The game's templates lack a phrase that this post needs."),
                )
            )
        if "{" not in phrase.source and "[" not in phrase.source:
            return phrase.source
        try:
            return compiled(self._jinja, phrase.source, "<phrase>").render(details)
        except PbpError:
            raise
        except Exception as error:
            raise broken(phrase.path, phrase.line(), error) from error

    def _phrases(self, section: str) -> list[str]:
        return [self._phrase(section, key) for key in self._library.keys(section)]

    def _problem(self, problem: Problem) -> str:
        details = {"quote": problem.quote, "readings": problem.readings, **problem.details}
        return self._phrase("problems", problem.code, **details)

    def _label(self, key: str) -> str:
        return self._phrase("labels", key) if self._library.phrase("labels", str(key)) else str(key)


def _unmarked(rendered: str) -> str:
    return lines.plain_text(lines.parse(rendered))


def _never_folded(function: Callable[..., object]) -> Callable[..., object]:
    """Jinja runs a plain filter on constants while compiling, but compiled templates serve every game."""
    return pass_context(lambda _context, *values, **options: function(*values, **options))
