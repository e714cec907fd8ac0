"""The votes in one post: where each stands, and whom it names."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files
from typing import Literal

from pbp.language.lexicon.name_matching import Fit, Match, NameList

MAX_VOTES = 50
"""In one post. Those after them are not read, but asked about."""

EMPHASIS = frozenset({"b", "color"})
"""The tags that a post must keep for its votes to be read."""

_WORDS = {
    kind: f"(?:{'|'.join(words)})"
    for kind, words in tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8")).items()
}


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<<(\w+)>>", lambda kind: _WORDS[kind[1]], source), re.I)


_STEMS = _WORDS["stems"][3:-1].split("|")
_COMMAND = _pattern(
    r"(?P<hashes>## ?)?(?:(?<![^\W_])|(?<=unvote))"
    r"(?:(?P<unvote><<unvote>>)|(?P<vote><<vote>>)|<<pass>>)"
    r"(?!(?!vote)[\w'])(?P<colon> *[:;=>–—-]+)?"
)
_OPENERS = _pattern(r"\W*(?:<<openers>>\b\W*)*")
_DENIAL = _pattern(r"\b<<denials>>[ -]*$")
_CLAUSE_START = re.compile(r".*[.,!?;:/&(…]")
_HEADING = _pattern(r"\W*<<not_a_vote>>\b")
_DECLARED = _pattern(r"\b<<declared>>\W*$")
_LINK = _pattern(r"<<links>> +")
_TITLE = _pattern(r"^<<titles>>\.? +")
_REMARK = _pattern(r"(?<=\W)<<remarks>>(?!\w)")
_NAME_END = _pattern(r"[,;!?(…\[]|[.:](?!\w)|'s | [–—-]| <<reasons>> ")
_NOBODY, _ONESELF, _COMMON = (_pattern(f"<<{kind}>>") for kind in ("nobody", "oneself", "common"))
_TAG = re.compile(r"\[(/?)(b|vote|v|unvote|uv)\]", re.I)
_UNSLASHED = re.compile(r"(\[(vote|v)\][^\[]+)\[\2\](?=\W*$)", re.I)
_CITED = re.compile(r'(?<![\w"])"\S[^"]*"(?!\w)|“[^“”]*”|«[^«»]*»')
_COLOURED = re.compile(r"\[color[^\]]{0,40}\](.{0,500}?)\[/color\]", re.I)
_EDGES = " \t.,:;!?\"'«»“”*@-–—/&"
_NEAR = 80


@dataclass(frozen=True)
class Ballot:
    kind: Literal["vote", "unvote", "nobody", "question"]
    candidates: tuple[str, ...] = ()
    """The one voted for; in a question, those who may be meant."""
    typed: str = ""
    """The name as it was written."""
    quote: str = ""


@dataclass(frozen=True)
class _Line:
    text: str
    bold: Sequence[tuple[int, int]]

    def bold_run(self, at: int) -> tuple[int, int] | None:
        return next((run for run in self.bold if run[0] <= at < run[1]), None)

    def is_cited(self, at: int) -> bool:
        """Between quotation marks, and so someone else's words or an example."""
        return any(
            cited.start() < at < cited.end()
            for cited in _CITED.finditer(self.text, max(0, at - _NEAR), at + _NEAR)
        )


def may_hold_votes(text: str) -> bool:
    lower = text.lower()
    return any(stem in lower for stem in _STEMS) or "[v]" in lower or "[uv]" in lower


class BallotReader:
    """`names` gives each seat's names. `others` are people in the thread who have no seat."""

    def __init__(self, names: Mapping[str, Sequence[str]], others: Sequence[str] = ()) -> None:
        self._names = NameList(names)
        self._others = {name.casefold() for name in others}
        awkward = [re.escape(name) for known in names.values() for name in known if _COMMAND.search(name, 1)]
        self._commands = re.compile("|".join([*awkward, f"(?P<command>{_COMMAND.pattern})"]), re.I)
        """It steps over a name that holds the word "vote"."""

    def read(self, text: str, voter: str) -> list[Ballot]:
        """`text` is the voter's live words, with bold kept."""
        lines = _lines(text)
        ballots: list[Ballot] = []
        for line, below in zip(lines, [*lines[1:], _Line("", ())], strict=False):
            for ballot in self._in_line(line, below, voter):
                if len(ballots) == MAX_VOTES:
                    return [*ballots, Ballot("question", quote=ballot.quote)]
                ballots.append(ballot)
        return ballots

    def _in_line(self, line: _Line, below: _Line, voter: str) -> Iterator[Ballot]:
        found = self._commands.finditer(line.text) if may_hold_votes(line.text) else ()
        commands, start = [one for one in found if one["command"] and not line.is_cited(one.start())], 0
        for command, following in zip(commands, [*commands[1:], None], strict=False):
            end = following.start() if following else len(line.text)
            # In `Vote: Vote Ann` and `Vote: Unvote` the second word says it all.
            if command["vote"] and following and not line.text[command.end() : end].strip(_EDGES):
                start = end
            elif ballot := self._ballot(line, below, command, (start, end), voter):
                start = end
                yield ballot

    def _ballot(
        self, line: _Line, below: _Line, command: re.Match[str], room: tuple[int, int], voter: str
    ) -> Ballot | None:
        """`room` is the stretch of the line that is this command's own."""
        text, run = line.text, line.bold_run(command.start())
        before = _CLAUSE_START.sub("", text[max(room[0], command.start() - _NEAR) : command.start()])
        lead = before[max(0, len(before) - command.start() + run[0]) :] if run else before
        opens, denied = bool(_OPENERS.fullmatch(lead)), bool(_DENIAL.search(before))
        declared = opens and _DECLARED.search(before + command[0])
        # The vote tag is displayed in capitals, and a copy of it has lost its bold.
        marked = bool(run or command["hashes"] or (command[0] in ("VOTE:", "UNVOTE:") and not before.strip()))
        inside = text[command.end() : min(run[1], room[1])] if run else ""
        named_inside = bool(_name_part(inside))
        after = inside if named_inside else text[command.end() : room[1]]
        quote = (command[0] + after).strip()[: 2 * _NEAR]
        if command["unvote"]:
            if marked:
                return Ballot("unvote", quote=quote) if opens and not denied else None
            is_alone = not text[: room[1]].replace(command[0], "").strip(_EDGES)
            return Ballot("question", quote=quote) if is_alone or declared else None
        if not command["vote"]:
            return Ballot("nobody", quote=quote) if run and text.strip(_EDGES) == command[0] else None
        if marked and command["colon"] and not after.strip():
            after = below.text
        ballot = replace(self.named(_name_part(after), voter), quote=quote)
        if _HEADING.match(after) and not self._is_a_name(ballot, command):
            return None
        name_is_bold = line.bold_run(room[1] - len(after.lstrip())) is not None
        if command["colon"]:
            stated = marked or name_is_bold
        else:
            stated = marked and opens and (named_inside or not before.strip())
        if stated and not denied and (opens or ballot.kind != "question"):
            return ballot
        # Neither plainly a vote nor plainly talk: worth asking about only if it names someone.
        doubtful = (
            (marked and not denied)
            or declared
            or (command["colon"] and (marked or opens))
            or (not text[: command.start()].strip() and len(after.split()) <= 3)
        )
        return replace(ballot, kind="question") if doubtful and ballot.kind != "question" else None

    def _is_a_name(self, ballot: Ballot, command: re.Match[str]) -> bool:
        """`Vote Count` is a heading even where Count Orlok plays, but `Vote: Count` is a vote for him."""
        match = self._names.match(ballot.typed)
        return bool(match and match.fit <= (Fit.PART if ":" in command[0] else Fit.RESPELLED))

    def named(self, typed: str, voter: str) -> Ballot:
        """Whom `typed` names: the whole of it, else its first clause, else some of its words."""
        whole = self._names.match(typed)
        if whole and whole.fit <= Fit.RESPELLED:
            return _chosen(whole.people, typed)
        untitled = _TITLE.sub("", typed)
        if untitled != typed and not (whole and whole.fit <= Fit.SLIP):
            return self.named(untitled, voter)
        clause, *rest = (part.strip(_EDGES) for part in _NAME_END.split(typed, maxsplit=1))
        if _NOBODY.fullmatch(clause):
            rivals = self._names.match(clause)
            if rivals and rivals.fit <= Fit.PART:
                return Ballot("question", rivals.people, clause)
            return Ballot("nobody", typed=clause)
        if _ONESELF.fullmatch(clause):
            return _chosen((voter,), clause)
        people = (
            match.people
            if (match := self._match(clause))
            else self._among_words(clause.replace("/", " ").split())
        )
        second = self._match(rest[0]) if rest and people else None
        if second and second.fit <= Fit.INFLECTED:
            people = tuple(dict.fromkeys(people + second.people))
        return _chosen(people, clause)

    def _match(self, typed: str) -> Match | None:
        match = self._names.match(typed)
        means_another = _COMMON.fullmatch(typed) or typed.casefold() in self._others
        return None if match and match.fit > Fit.RESPELLED and means_another else match

    def _among_words(self, words: list[str]) -> tuple[str, ...]:
        """Other words may be a joke, so a name among them must be plain to see."""
        people: list[str] = []
        start, words = 0, words[:12]
        while start < len(words):
            for end in range(min(start + 4, len(words)), start, -1):
                typed = " ".join(words[start:end])
                looks_like_a_name = len(typed) > 2 and (start == 0 or typed[0].isupper())
                match = self._match(typed)
                if match and match.fit <= (Fit.PART if looks_like_a_name else Fit.INFLECTED):
                    people += match.people
                    break
            start = end
        denied = any(_DENIAL.fullmatch(word) for word in words[:1])
        return () if denied else tuple(dict.fromkeys(people))


def _chosen(people: tuple[str, ...], typed: str) -> Ballot:
    return Ballot("vote" if len(people) == 1 else "question", people, typed)


def _name_part(after: str) -> str:
    typed = _REMARK.split(after[: 3 * _NEAR].lstrip(_EDGES), maxsplit=1)[0].strip(_EDGES)
    while (link := _LINK.match(typed)) and not _NOBODY.fullmatch(typed):
        typed = typed[link.end() :].strip(_EDGES)
    return typed


def _lines(text: str) -> list[_Line]:
    return list(map(_line, filter(str.strip, text.replace("’", "'").split("\n"))))


def _line(written: str) -> _Line:
    """A tag that lacks its other half marks the rest of the line, on that side."""
    if "[" not in written:
        return _Line(written, ())
    # Some players write everything in colour, so only a few coloured words stand out.
    written = _COLOURED.sub(lambda run: f"[b]{run[1]}[/b]" if len(run[1].split()) <= 6 else run[1], written)
    written = _UNSLASHED.sub(r"\1[/\2]", written)
    plain, done, depth, since = "", 0, 0, 0
    runs: list[tuple[int, int]] = []
    for tag in _TAG.finditer(written):
        plain += written[done : tag.start()]
        done = tag.end()
        if not tag[1]:
            if not depth:
                since = runs.pop()[0] if runs and not plain[runs[-1][1] :].strip() else len(plain)
            plain += {"b": "", "v": " VOTE: ", "u": " UNVOTE: "}[tag[2][0].lower()]
        elif depth <= 1:
            runs.append((since, len(plain)))
            since = len(plain)
        depth = max(0, depth + (-1 if tag[1] else 1))
    plain += written[done:]
    return _Line(plain, [*runs, (since, len(plain))] if depth else runs)
