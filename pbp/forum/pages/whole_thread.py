"""Walking a paged thread so that every post comes once, though the thread changes under our feet."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.posts import Page, Post, is_older, number, precedes
from pbp.messages import _

MAX_PAGES = 5000
READINGS = 3


@dataclass(frozen=True)
class Bookmark:
    """A post, and the page that it was last seen on."""

    post_id: str
    page: str


class Shifted(ForumError):
    """What a deletion in mid-read looks like, and so does a broken forum. Reading again tells which."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "The thread's pages do not follow on from each other: one is missing, repeats another or "
                "keeps changing. Nothing was taken from it. Check the thread in a browser, or try again "
                "later."
            )
        )


def settled(
    read: Callable[[], list[Post]], since: Bookmark | None, known: Collection[str], held: Collection[str]
) -> list[Post]:
    """A reading that held together, and that was repeated if a known post was missing from it.

    `held` grows as pages are read.
    """
    expected = {post_id for post_id in known if not (since and precedes(post_id, since.post_id))}
    for _reading in range(READINGS - 1):
        try:
            posts = read()
        except Shifted:
            continue
        missing = expected.difference(held, (post.id for post in posts))
        if not missing:
            return posts
        expected -= missing
    return read()


class ThreadReader:
    """One reading of a thread. `fetch` gets a page, and `first` is where the thread seems to begin.

    `beyond` gives the address that would follow two neighbouring pages' addresses, if it can tell.
    """

    def __init__(
        self,
        fetch: Callable[[str], Page],
        first: str,
        known: Collection[str],
        beyond: Callable[[str, str], str | None] = lambda _here, _next: None,
    ) -> None:
        self._beyond = beyond
        self._newest_first = False
        self._fetch = fetch
        self._first = first
        self._known = frozenset(known)
        self._pages: dict[str, Page] = {}

    def posts(self, since: Bookmark | None) -> list[Post]:
        urls = self._onward(self._start(since))
        urls = urls[self._holder(urls, since) :] if since else urls
        # A post missed before a known one was read in an earlier poll, so only later seams need a look.
        old = (place for place, url in enumerate(urls) if self._has_known(url))
        for earlier, later in pairwise(urls[max(old, default=0) :]):
            self._check_seam(earlier, later)
        # Some forums repeat the first post on every page.
        posts = {post.id: post for url in urls for post in self._pages[url].posts}.values()
        # Each new post then moves all others along the pages, so an address is no way back to one.
        return [replace(post, page="") for post in posts] if self._newest_first else list(posts)

    def _has_known(self, url: str) -> bool:
        posts = self._pages[url].posts
        return any(post.id in self._known for post in posts[1:] or posts)

    def _page(self, url: str) -> Page:
        if url not in self._pages:
            if len(self._pages) >= MAX_PAGES:
                raise ForumError(
                    _(
                        "The thread is over the limit of {limit} pages. Carry on in a new one.",
                        limit=MAX_PAGES,
                    )
                )
            self._pages[url] = self._fetch(url)
            self._newest_first |= self._pages[url].newest_first
        page = self._pages[url]
        if self._newest_first and not page.newest_first:  # A page with one post does not show its order.
            return replace(page, next_url=page.previous_url, previous_url=page.next_url)
        return page

    def _promised(self, url: str) -> Page:
        try:
            return self._page(url)
        except NotAThread as error:
            if error.cause == "missing":
                raise Shifted from None
            raise

    def _start(self, since: Bookmark | None) -> str:
        """A page at or before the bookmark: deletions only ever move a post to an earlier page."""

        def reaches(posts: Sequence[Post]) -> bool:
            return since is not None and _reaches(posts, since.post_id)

        if since and since.page and self._exists(since.page):
            url = self._back(since.page, lambda posts: self._newest_first or reaches(posts))
            if reaches(self._pages[url].posts) and not self._newest_first:
                return url
        # An address that names a post shows a middle page whatever is done to it.
        return self._back(self._first, reaches)

    def _exists(self, url: str) -> bool:
        try:
            self._page(url)
        except NotAThread as error:
            if error.cause != "missing":
                raise
        return url in self._pages

    def _back(self, url: str, far_enough: Callable[[Sequence[Post]], bool]) -> str:
        page, passed = self._page(url), {url}
        while page.previous_url and not far_enough(page.posts):
            url = page.previous_url
            if url in passed:
                raise Shifted
            passed.add(url)
            page = self._promised(url)
        return url

    def _onward(self, url: str) -> list[str]:
        """The pages that hold posts: a moderator may be shown one of deleted posts alone."""
        page, urls, last = self._page(url), [url], None
        seen: set[str] = set()
        while True:
            if page.posts:
                if last and all(post.id in seen or is_older(post, last) for post in page.posts):
                    raise Shifted
                seen.update(post.id for post in page.posts)
                last = page.posts[-1]
            if not page.next_url:
                break
            if page.next_url in urls:
                raise Shifted
            if not self._exists(page.next_url) and self._is_past_the_end(urls[-1], page.next_url, seen):
                break
            urls.append(page.next_url)
            page = self._promised(page.next_url)
        if not seen:
            raise NotAThread("missing")
        return [url for url in urls if self._pages[url].posts]

    def _is_past_the_end(self, here: str, missing: str, seen: set[str]) -> bool:
        """A thread that fills its last page exactly may link to one more. Then nothing lies beyond that."""
        beyond = self._beyond(here, missing)
        if not beyond or (
            self._exists(beyond) and any(post.id not in seen for post in self._page(beyond).posts)
        ):
            return False
        return not self._exists(missing)

    def _holder(self, urls: list[str], since: Bookmark) -> int:
        """Which page holds the bookmark, or would if it had not been deleted."""
        ids = [[post.id for post in self._pages[url].posts] for url in urls]
        holding = [place for place, page in enumerate(ids) if since.post_id in page]
        before = (place for place, page in enumerate(ids) if not precedes(page[-1], since.post_id))
        return holding[0] if holding else next(before, len(urls) - 1)

    def _check_seam(self, earlier: str, later: str) -> None:
        """A deletion between two requests slides a post onto the page already read, where it is missed."""
        ids = [post.id for post in self._pages[earlier].posts]
        following = next(post.id for post in self._pages[later].posts if post.id not in ids)
        if following in self._known or number(following) == (number(ids[-1]) or -2) + 1:
            return
        if [post.id for post in self._fetch(earlier).posts[-1:]] != ids[-1:]:
            raise Shifted


def _reaches(posts: Sequence[Post], post_id: str) -> bool:
    """Whether the post is on this page or later. The top post is no guide: it may be pinned to every page."""
    return any(post.id == post_id for post in posts) or any(precedes(post.id, post_id) for post in posts[1:])
