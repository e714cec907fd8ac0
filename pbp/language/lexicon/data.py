"""The reader's data files: `grammar.toml` here, and `vocabulary.toml` in each game's package."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from itertools import product
from typing import Any

_CHOICE = re.compile(r"\(([^()]*)\)")


@cache
def _file(package: str, name: str) -> Mapping[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def table(package: str, title: str) -> list[tuple[str, Any]]:
    """The entries of one table: the grammar's, then the game's."""
    sources = _file("pbp.language.lexicon", "grammar.toml"), _file(package, "vocabulary.toml")
    return [entry for source in sources for entry in source.get(title, {}).items()]


def phrases(package: str, listed: str) -> Iterator[str]:
    """Those of a value: parted by commas, with `(a|b|)` as a choice and `@name` as one of `[lists]`."""
    for entry in map(str.strip, listed.split(",")):
        if entry.startswith("@"):
            yield from phrases(package, dict(table(package, "lists"))[entry[1:]])
        elif "(" in entry:
            pieces = [piece.split("|") for piece in _CHOICE.split(entry)]
            yield from ("".join(choice).strip() for choice in product(*pieces))
        elif entry:
            yield entry
