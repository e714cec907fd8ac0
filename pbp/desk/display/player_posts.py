"""A player's posts as the Turn page shows them: the words that counted, and each edit as a difference."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from pbp.referee.orders import Content, ReadPost
from pbp.referee.store import Version

_MOST_COMPARED = 1500
"""Words. Comparing is quadratic, so a longer change is shown as one replacement."""
_BOLD = re.compile(r"\[b\]((?:(?!\[b\]).)*?)\[/b\]", re.DOTALL)
"""As a game that counts only bold words, such as votes, is given them."""


class Run(NamedTuple):
    text: str
    kind: Literal["plain", "counted", "doubt", "removed", "added"] = "plain"
    bold: bool = False


@dataclass(frozen=True)
class ShownPost:
    versions: tuple[ReadPost, ...]

    @property
    def gone(self) -> bool:
        return self.versions[-1].version.gone

    @property
    def standing(self) -> list[ReadPost]:
        return [one for one in self.versions if not one.version.gone] or [self.versions[-1]]

    @property
    def latest(self) -> ReadPost:
        return self.standing[-1]

    @property
    def is_talk(self) -> bool:
        return all(one.content.reading.status == "none" and not one.content.requests for one in self.versions)

    @property
    def runs(self) -> list[Run]:
        return highlighted(self.latest.content)

    @property
    def whole(self) -> str:
        """The post's text, if it has more than the words that were read."""
        text = _whole(self.latest.version)
        return "" if text.split() == _BOLD.sub(r"\1", self.latest.content.text).split() else text

    @property
    def edits(self) -> list[list[Run]]:
        texts = [_whole(one.version) for one in self.standing]
        return [difference(before, after) for before, after in itertools.pairwise(texts) if before != after]

    def holds(self, source: ReadPost | None) -> bool:
        """Whether `source` is this post, and no later edit has changed what it says."""
        if source is None or source.content.meaning != self.latest.content.meaning:
            return False
        return any(one.number == source.number for one in self.versions)


def _whole(version: Version) -> str:
    post = version.post
    return post.text if post.hidden in post.text else f"{post.text}\n{post.hidden}"


def posts_by_player(read: list[ReadPost]) -> dict[str, list[ShownPost]]:
    versions: dict[tuple[str, str, str], list[ReadPost]] = defaultdict(list)
    for one in read:
        versions[one.content.who, one.version.channel, one.version.post.id].append(one)
    posts: dict[str, list[ShownPost]] = defaultdict(list)
    for (who, _, _), same in versions.items():
        posts[who].append(ShownPost(tuple(same)))
    return posts


def highlighted(content: Content) -> list[Run]:
    text, reading = content.text, content.reading
    kinds: list[Literal["plain", "counted", "doubt"]] = ["plain"] * len(text)
    for start, end in reading.spans:
        kinds[start:end] = ["counted"] * len(text[start:end])
    for problem in reading.problems:
        if (start := text.find(problem.quote)) >= 0:
            kinds[start : start + len(problem.quote)] = ["doubt"] * len(problem.quote)
    bold: list[bool | None] = [False] * len(text)  # None for a tag's own letters.
    for found in _BOLD.finditer(text):
        bold[found.start() : found.end()] = [None] * 3 + [True] * len(found[1]) + [None] * 4
    return [
        Run("".join(letter for letter, _kind, _bold in same), kind, is_bold)
        for (kind, is_bold), same in itertools.groupby(
            zip(text, kinds, bold, strict=True), lambda one: one[1:]
        )
        if is_bold is not None
    ]


def difference(before: str, after: str) -> list[Run]:
    old, new = (re.findall(r"\w+|\s+|.", text) for text in (before, after))
    head = shared_start(old, new)
    tail = shared_start(old[head:][::-1], new[head:][::-1])
    middle = _changes(old[head : len(old) - tail], new[head : len(new) - tail])
    runs = [Run("".join(old[:head])), *middle, Run("".join(old[len(old) - tail :]))]
    return [run for run in runs if run.text]


def shared_start(old: Iterable[str], new: Iterable[str]) -> int:
    """How many words, or letters, both begin with."""
    return sum(itertools.takewhile(bool, map(str.__eq__, old, new)))


def _changes(old: list[str], new: list[str]) -> Iterator[Run]:
    steps = [("replace", 0, len(old), 0, len(new))]
    if len(old) + len(new) <= _MOST_COMPARED:
        steps = list(SequenceMatcher(str.isspace, old, new, autojunk=False).get_opcodes())
    for step, old_start, old_end, new_start, new_end in steps:
        if step == "equal":
            yield Run("".join(old[old_start:old_end]))
        else:
            yield Run("".join(old[old_start:old_end]), "removed")
            yield Run("".join(new[new_start:new_end]), "added")
