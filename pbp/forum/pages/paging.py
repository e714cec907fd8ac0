"""The links to a thread's next and previous pages."""

import re
from urllib.parse import unquote, urljoin

from pbp.forum.addresses import without_session
from pbp.forum.profiles.reading_profile import Profile
from pbp.forum.profiles.selectors import Element, Selectors, candidates, every, text_of, values

_CANONICAL = ("/html/head/link[@rel='canonical']/@href", "/html/head/meta[@property='og:url']/@content")
_BASE = ("//base/@href",)
_LINKS = ("a[href]",)
_ONWARD = re.compile(r"\W*(?:next|след|далее|впер[её]д|weiter|nächste|suivant|siguiente)|[>›»→]$", re.I)


class Pager:
    """Reads a page from which the posts are already cut, so that no player's link can lead it astray."""

    def __init__(self, root: Element, url: str | None, profile: Profile) -> None:
        self._root, self._profile = root, profile
        canonical = next(values(root, _CANONICAL), "")
        self._base = _join(url or canonical, next(values(root, _BASE), ""))
        self.address = without_session(url or (canonical and _join(self._base, canonical)))
        self._thread = self._thread_of(canonical) or self._thread_of(self.address)
        # A link to a post does not tell its page, but the canonical address does.
        self._here = max(self._place(self.address), self._place(canonical))

    def neighbours(self) -> tuple[str | None, str | None]:
        """The next page and the previous one."""
        profile = self._profile
        following, preceding = self._link(profile.next), self._link(profile.previous)
        current = next((int(n[0]) for v in values(self._root, profile.current_page) if (n := _number(v))), 0)
        if current:
            numbered = self._numbered(profile.page_links) or self._numbered_in_thread()
            return following or numbered.get(current + 1), preceding or numbered.get(current - 1)
        return (following, preceding) if following or preceding else self._by_address()

    def _link(self, selectors: Selectors) -> str | None:
        return next(filter(None, map(self._target, candidates(self._root, selectors))), None)

    def _numbered(self, selectors: Selectors) -> dict[int, str]:
        links = ((_number(text_of(link)), link) for link in reversed(every(self._root, selectors)))
        return {int(number[0]): url for number, link in links if number and (url := self._target(link))}

    def _by_address(self) -> tuple[str | None, str | None]:
        """For a theme with a pager of its own: its links into this thread, placed by their address."""
        if not self._profile.page_pattern or not self._thread:
            return None, None
        onward = (self._target(link) for link in every(self._root, _LINKS) if _ONWARD.match(text_of(link)))
        places = {
            self._place(url): url
            for url in onward
            if url and self._thread_of(url) == self._thread and self._place(url) > self._here
        }
        places |= {self._place(url): url for url in self._numbered_in_thread().values()}
        after = min((place for place in places if place > self._here), default=-1)
        before = max((place for place in places if place < self._here), default=-1)
        return places.get(after), places.get(before)

    def _numbered_in_thread(self) -> dict[int, str]:
        links = self._numbered(_LINKS) if self._thread else {}
        return {number: url for number, url in links.items() if self._thread_of(url) == self._thread}

    def _place(self, url: str) -> int:
        """A page number or a post offset; 1 on the first page, however its address is spelt."""
        return max(1, int(_group(self._profile.page_pattern, url)[:9] or 1))

    def _target(self, link: Element | str) -> str | None:
        href = (link if isinstance(link, str) else link.get("href", "")).strip()
        if not href or href.startswith("#") or re.match(r"(?!https?:)[a-z]+:", href, re.I):
            return None
        url = without_session(_join(self._base, href))
        if self._profile.foreign_pattern and re.search(self._profile.foreign_pattern, unquote(url)):
            return None
        thread = self._thread_of(url)
        return None if thread and self._thread and thread != self._thread else url or None

    def _thread_of(self, url: str) -> str:
        return _group(self._profile.thread_pattern, url)


def _number(text: str) -> re.Match[str] | None:
    return re.fullmatch(r"[0-9]{1,7}", text.strip("[] ").replace(",", ""))


def _group(pattern: str, url: str) -> str:
    found = re.search(pattern, unquote(url))
    return next(filter(None, found.groups()), "") if found else ""


def _join(base: str, href: str) -> str:
    try:
        # urljoin takes the ";" of SMF's addresses and a missing base in its stride, but not a stray "[".
        return urljoin(base, href)
    except ValueError:
        return ""
