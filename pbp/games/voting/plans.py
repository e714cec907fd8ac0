"""A quest's votes: `[x] Plan Lantern`, with `-[x] Buy oil` beneath it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from pbp.language.text import bare, folded

_LINE = re.compile(
    r"^(?P<depth>[ \t–—-]*)"
    r"\[ ?(?:[xх✓✔✗✘☑]\ufe0f?|#?(?P<rank>[1-9]\d?)|\+(?P<points>\d{1,3})|(?P<percent>\d{1,3})%) ?\]"
    r" *(?:\[(?P<task>[^\[\]\n]{1,60})\])? *(?P<text>.*\w.*)$",
    re.I | re.M,
)
_PLAN = re.compile(r"^(?:plan|план) ")


@dataclass
class Choice:
    task: str
    text: str
    rank: int | None = None
    score: int | None = None
    details: list[str] = field(default_factory=list)
    """The lines beneath it, each with a dash for every level."""

    @property
    def name(self) -> tuple[str, str]:
        return _key(self.task), _PLAN.sub("", _key(self.text))


@dataclass
class Option:
    task: str
    text: str
    details: list[str]
    voters: list[str] = field(default_factory=list)
    """Those who marked it or ranked it first."""
    ranks: dict[str, int] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)


def choices_in(text: str) -> list[Choice]:
    choices: list[Choice] = []
    for line in _LINE.finditer(text):
        depth, words = len(line["depth"].replace(" ", "").replace("\t", "")), line["text"].strip()
        if depth and choices:
            choices[-1].details.append(f"{'-' * depth} {words}")
        else:
            rank, score = line["rank"], line["points"] or line["percent"]
            choices.append(
                Choice(line["task"] or "", words, int(rank) if rank else None, int(score) if score else None)
            )
    return choices


def tally_plans(posts: Iterable[tuple[str, str]]) -> list[Option]:
    """From each post's author and live words. An account's last votes count, task by task."""
    ballots: dict[str, list[Choice]] = {}
    plans: dict[tuple[str, str], tuple[str, list[str]]] = {}
    for author, text in posts:
        if choices := choices_in(text):
            tasks = {choice.name[0] for choice in choices}
            ballots[author] = [one for one in ballots.get(author, ()) if one.name[0] not in tasks] + choices
        for choice in choices:
            # A plan is its first author's to revise. Others' changes to it are options of their own.
            if choice.details and plans.get(choice.name, (author,))[0] == author:
                plans[choice.name] = author, choice.details
    voters = {_key(author): author for author in ballots}
    options: dict[object, Option] = {}
    for author in ballots:
        backed = set()
        for choice in _adopted(author, ballots, voters):
            details = choice.details or plans.get(choice.name, ("", []))[1]
            key = choice.name, tuple(map(_key, details))
            option = options.setdefault(key, Option(choice.task, choice.text, details))
            if key not in backed:
                backed.add(key)
                _add(option, author, choice)
    places = {
        task: place for place, task in enumerate(dict.fromkeys(_key(one.task) for one in options.values()))
    }
    return sorted(
        options.values(),
        key=lambda one: (places[_key(one.task)], -len(one.voters), -sum(one.scores.values())),
    )


def _adopted(author: str, ballots: Mapping[str, list[Choice]], voters: Mapping[str, str]) -> Iterator[Choice]:
    """An account's choices, with those of each voter whom it names, for the task that it names them for."""
    followed = [(author, "")]
    for voter, task in followed:
        for choice in ballots[voter]:
            if task and task != choice.name[0]:
                continue
            leader = None if choice.details else voters.get(choice.name[1])
            if leader in (None, voter):
                yield choice
            elif leader and (leader, task or choice.name[0]) not in followed:
                followed.append((leader, task or choice.name[0]))


def _add(option: Option, voter: str, choice: Choice) -> None:
    if choice.score is not None:
        option.scores[voter] = choice.score
    elif choice.rank is not None:
        option.ranks[voter] = choice.rank
    if choice.score is None and choice.rank in (None, 1):
        option.voters.append(voter)


def _key(text: str) -> str:
    return folded(bare(text))
