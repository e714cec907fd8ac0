"""Finding templates and phrases, the GM's before the built-in ones, and naming the line of a fault."""

import re
import tomllib
import traceback
from collections.abc import Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import BaseLoader, Environment, Template, TemplateNotFound, TemplateSyntaxError
from jinja2.loaders import split_template_path

from pbp import files
from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Wordable, _

BUILT_IN = Path(import_module("pbp.templates").__path__[0])
SHARED = "shared/"
"""Beside the languages: the templates that decide what to say, and hold no words."""
_BOOKS = ("words.toml", "posts.toml")
_COMPILED: dict[tuple[str, str], CodeType] = {}
"""Shared by every environment: they differ only in whom their filters speak of."""


@dataclass(frozen=True)
class Phrase:
    source: str
    path: Path
    key: str

    def line(self) -> int:
        setting = re.compile(rf"""[\s"']*{re.escape(self.key)}["']?\s*=""")
        lines = _read(self.path).split("\n")
        numbers = [number for number, line in enumerate(lines, 1) if setting.match(line)]
        # The same key may stand in several tables.
        exact = [number for number in numbers if self.source[:20] in lines[number - 1]]
        return (exact or numbers or [1])[0]


class Library(BaseLoader):
    def __init__(self, language: str, game: str, folders: Sequence[Path]) -> None:
        self._roots = (*folders, BUILT_IN)
        self._folders = [root / language for root in self._roots]
        self._game = game
        self._loaded: set[str] = set()

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        for folder in self._roots if name.startswith(SHARED) else self._folders:
            path = folder.joinpath(*split_template_path(name))
            if path.is_file():
                self._loaded.add(str(path))
                return compiled(environment, _read(path), str(path))
        raise TemplateNotFound(name, f"there is no template {name} in {self._folders[0]}")

    def phrase(self, section: str, key: str) -> Phrase | None:
        return next((book[section, key] for book in self._books if (section, key) in book), None)

    def keys(self, section: str) -> list[str]:
        return list({key: None for book in self._books for table, key in book if table == section})

    @cached_property
    def _books(self) -> list[Mapping[tuple[str, str], Phrase]]:
        names = (*(f"{self._game}/{book}" for book in _BOOKS), *_BOOKS, "reader.toml")
        paths = [folder / name for folder in self._folders for name in names]
        return [_book(path, _read(path)) for path in paths if path.is_file()]

    def fault(self, error: Exception, name: str) -> PbpError:
        """`error`, raised while the template `name` was written, at the innermost template line."""
        if isinstance(error, TemplateSyntaxError):
            return broken(f"{error.filename}", error.lineno, error)
        for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
            if frame.f_code.co_filename in self._loaded:
                return broken(frame.f_code.co_filename, line, error)
        return PbpError(
            ByFrontEnd(
                terminal=_(
                    "Cannot write {name}: {reason}. Add or mend that template.", name=name, reason=error
                ),
                desk=_("The post could not be written: one of its templates is missing or damaged."),
            )
        )


def broken(path: Path | str, line: int, error: Exception | Wordable) -> PbpError:
    reason = error if isinstance(error, Wordable) else _reason(error)
    fault = _("{path}, line {line}: {reason}.", path=path, line=line, reason=reason)
    if Path(path).is_relative_to(BUILT_IN):
        return PbpError(
            _("The post could not be written, by a fault of pbp's own. Nothing is lost; please report it."),
            ByFrontEnd(terminal=fault),
        )
    at_desk = _("Your own template “{name}” has a mistake in line {line}.", name=Path(path).stem, line=line)
    return PbpError(
        ByFrontEnd(terminal=fault, desk=at_desk),
        _("Mend that line, or remove the file to use the built-in wording."),
    )


def _reason(error: Exception) -> str:
    reason = str(error.message if isinstance(error, TemplateSyntaxError) else error)
    return re.sub("[\ud800-\udfff]", "", reason).rstrip(".")


def compiled(environment: Environment, source: str, filename: str) -> Template:
    if (source, filename) not in _COMPILED:
        _COMPILED[source, filename] = environment.compile(source, filename, filename)
    return Template.from_code(environment, _COMPILED[source, filename], environment.make_globals(None))


def _read(path: Path) -> str:
    # Our own files are UTF-8, which spares most runs the import of a decoder.
    if path.is_relative_to(BUILT_IN):
        return path.read_text(encoding="utf-8")
    return files.decode(files.read_bytes(path, files.MAX_TOML_BYTES), str(path))


@lru_cache(maxsize=64)
def _book(path: Path, text: str) -> Mapping[tuple[str, str], Phrase]:
    tables = tomllib.loads(text) if path.is_relative_to(BUILT_IN) else files.read_toml(path)
    book = {}
    for section, table in tables.items():
        if not isinstance(table, dict):
            line = Phrase("", path, section).line()
            raise broken(path, line, _('"{key}" must stand under a heading such as [labels]', key=section))
        for key, value in _flat(table):
            phrase = Phrase(str(value), path, key)
            if not isinstance(value, str):
                raise broken(path, phrase.line(), _('the value of "{key}" must be text in "quotes"', key=key))
            book[section, key] = phrase
    return book


def _flat(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
