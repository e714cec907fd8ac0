"""A post that is over the forum's limit, in parts: cut at blank lines, else at lines, else at words."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from pbp.errors import PbpError
from pbp.messages import _
from pbp.render import prose
from pbp.render.dialects import Dialect
from pbp.render.lines import Line
from pbp.render.markup import write


def in_parts(lines: list[Line], dialect: Dialect, limit: int, marker: Callable[[int, int], str]) -> list[str]:
    bodies = [write(lines, dialect)]
    while True:
        count = len(bodies)
        endings = [f"\n\n{marker(number, count)}" for number in range(1, count + 1)]
        room = limit - max(map(len, endings))
        if max(map(len, bodies)) <= room:
            return [(body + ending).lstrip("\n") for body, ending in zip(bodies, endings, strict=True)]
        # More parts may need a longer marker, so the result is measured again.
        bodies = _Splitter(lines, dialect, room, limit).bodies()


class _Splitter:
    def __init__(self, lines: list[Line], dialect: Dialect, room: int, limit: int) -> None:
        self.lines = list(lines)
        self.dialect = dialect
        self.room = room
        self.too_small = PbpError(
            _(
                "A post cannot be cut into parts of {limit} characters. Raise the forum's length limit.",
                limit=limit,
            ),
            field="forum.max_length",
        )

    def bodies(self) -> list[str]:
        if self.room <= 0:
            raise self.too_small
        bodies = []
        start = 0
        while start < len(self.lines):
            if self.lines[start].runs:
                end = self._end_of_part(start)
                bodies.append(write(self.lines[start:end], self.dialect))
                start = end
            else:
                start += 1
        return [body for body in bodies if body]

    def _fits(self, lines: Sequence[Line]) -> bool:
        # Escaping only adds, so text that is already too long need not be written out.
        if sum(len(run.text) for line in lines for run in line.runs) > self.room:
            return False
        return len(write(lines, self.dialect)) <= self.room

    def _end_of_part(self, start: int) -> int:
        lines = self.lines
        most = min(len(lines) - start, self.room)
        end = start + _largest(most, lambda count: self._fits(lines[start : start + count]))
        if end == len(lines):
            return end
        code = lines[end].code
        if not self._fits([lines[end]]) and (end == start or not code):
            if halves := self._halves(lines[start:end], lines[end]):
                lines[end : end + 1] = halves
                return end + 1
            if end == start:
                raise self.too_small
        if code:
            nearby = range(start, min(len(lines), end + self.room))
            block = [index for index in nearby if lines[index].code is code]
            if block[0] == start or not self._fits(lines[block[0] : block[-1] + 1]):
                return end
            end = block[0]
        for blank in range(end, start, -1):
            if not lines[blank].runs and not lines[blank].code:
                # A blank line near the top would leave a heading alone in its part.
                worthwhile = len(write(lines[start:blank], self.dialect)) >= self.room // 4
                return blank if worthwhile else end
        return end

    def _halves(self, before: list[Line], line: Line) -> tuple[Line, Line] | None:
        """A line too long for any part, cut so that its head fills the part that holds `before`."""
        text = line.text
        most = min(len(text) - 1, self.room)
        at = _largest(most, lambda length: self._fits([*before, _cut(_clipped(line, self.room), length)[0]]))
        places = [text.rfind(gap, at // 4, at + 1) for gap in ("\n\n", "\n", " ")]
        for place in places if before else [*places, at]:
            if place > 0:
                head, tail = _cut(line, place)
                if len(tail.text) < len(text) and self._fits([*before, head]):
                    return head, tail
        return None


def _largest(most: int, holds: Callable[[int], bool]) -> int:
    """The largest number up to `most` for which `holds`, or 0."""
    return bisect_left(range(1, most + 1), True, key=lambda number: not holds(number))


def _clipped(line: Line, length: int) -> Line:
    """A very long line's plain text need not be copied whole for each trial cut."""
    runs = tuple(run if run.prose else replace(run, text=run.text[: length + 1]) for run in line.runs)
    return replace(line, runs=runs)


def _cut(line: Line, at: int) -> tuple[Line, Line]:
    index = 0
    while at >= len(line.runs[index].text):
        at -= len(line.runs[index].text)
        index += 1
    run = line.runs[index]
    left, right = prose.cut(run.text, at) if run.prose else (run.text[:at], run.text[at:].removeprefix(" "))
    head = (*line.runs[:index], replace(run, text=left))
    tail = (replace(run, text=right), *line.runs[index + 1 :])
    return (
        replace(line, runs=tuple(run for run in head if run.text)),
        Line(tuple(run for run in tail if run.text), line.blocks),
    )
