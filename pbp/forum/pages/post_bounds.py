"""Which part of a page belongs to which post."""

import re
from collections.abc import Iterable
from itertools import islice, takewhile

from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, candidates, capture, every, first, text_of, values
from pbp.forum.text.documents import cut_out

_MAX_CLIMB = 8
"""How many levels above its marked element a post's frame may lie."""
_SURROUNDINGS = 2
_QUOTE = re.compile(r"(?:^|[\s_-]|[a-z](?=Q))[Qq]uote(?:box|content|main)?(?:$|[\s_-])")


class Frames:
    """The posts that a profile marks on a page."""

    def __init__(self, root: Element, profile: Profile) -> None:
        self.profile = profile
        found = [
            (post_id, element)
            for element in every(root, profile.post)
            if (post_id := capture(profile.post_id_pattern, values(element, profile.post_id)))
        ]
        self.marks: dict[str, Element] = {}
        """The element that marks each post, by the post's id, in the page's order."""
        self._quoted: list[Element] = []
        ending = set(found[-1][1].iterancestors()) if found else set()
        for post_id, element in found:
            copy = self._quoted_copy(post_id, element, ending) if self.marks else None
            if copy is None:
                self.marks.setdefault(post_id, element)
            else:
                self._quoted.append(copy)
        self._shared = _shared_ancestors(self.marks.values())

    def _quoted_copy(self, post_id: str, mark: Element, ending: set[Element]) -> Element | None:
        """The copy of a post that the mark is part of, if it stands in a quote in the post before."""
        host_id, host = next(reversed(self.marks.items()))
        if post_id == host_id:
            return None
        around_host = set(host.iterancestors())
        copy = mark
        for parent in takewhile(lambda node: node not in around_host, mark.iterancestors()):
            if parent.tag == "blockquote" or _QUOTE.search(parent.get("class", "")):
                # A quote left open holds real posts: newer ones, up to the page's last.
                older = (len(post_id), post_id) < (len(host_id), host_id)
                return copy if older or parent not in ending else None
            copy = parent
        return None

    def cut_quoted(self) -> None:
        for element in self._quoted:
            cut_out(element)

    def around(self, mark: Element) -> tuple[Element, Element] | None:
        """The smallest element around the mark with a body, an author and no other post; and that body."""
        for frame in islice(self._own_ancestors(mark), _MAX_CLIMB):
            body = first(frame, self.profile.body)
            if body is not None and body is not frame and self._names_author(frame, body):
                return frame, body
        return None

    def frame_and_body(self, mark: Element) -> tuple[Element, Element | None]:
        return self.around(mark) or (mark, first(mark, self.profile.body))

    def _names_author(self, frame: Element, body: Element) -> bool:
        names = filter(text_of, candidates(frame, self.profile.author))
        return any(isinstance(name, str) or body not in name.iterancestors() for name in names)

    def surroundings(self, mark: Element, frame: Element) -> Element:
        """Where no one element is the post, its date and edit note may lie in the rows beside the frame."""
        if frame is mark:
            return frame
        *_, widest = islice(self._own_ancestors(frame), _SURROUNDINGS + 1)
        return widest

    def _own_ancestors(self, element: Element) -> Iterable[Element]:
        yield element
        for ancestor in element.iterancestors():
            if ancestor in self._shared or ancestor.tag == "body":
                return
            yield ancestor


def _shared_ancestors(marks: Iterable[Element]) -> set[Element]:
    seen: set[Element] = set()
    shared: set[Element] = set()
    for mark in marks:
        seen.add(mark)
        for ancestor in mark.iterancestors():
            if ancestor in seen:
                shared.add(ancestor)
                break
            seen.add(ancestor)
    return shared
