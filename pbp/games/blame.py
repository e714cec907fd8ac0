"""Saying which of a game's settings is at fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Joined, Setting, Wordable


@dataclass(frozen=True)
class Where:
    written: str
    """As a GM finds it in the file, such as `[[options.enemies]] #1`."""
    field: str = ""
    """Its config key, such as `options.enemies.0`, if it has one."""

    @classmethod
    def option(cls, key: str) -> "Where":
        return cls(f"[options] {key}", f"options.{key}")

    def at(self, key: str) -> "Where":
        return Where(f"{self.written}, {key}", f"{self.field}.{key}") if self.field else self

    def error(self, *sentences: Wordable) -> PbpError:
        place = ByFrontEnd(terminal=self.written, desk=Setting(self.field) if self.field else self.written)
        return PbpError(Joined((place, ":"), ""), *sentences, field=self.field)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except PbpError as error:
            raise self.error(*error.args) from None
