"""Reading one page: pbp against forum-dl 0.3.0, on the same bytes, with no network.

forum-dl runs in the interpreter named by PEER_PYTHON (default: this one). Each figure is the best of
several runs. Both sides go from bytes to posts; forum-dl leaves the bodies as HTML, which for Discourse
is nearly all of the work, so there its own `--textify` conversion is timed with it.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

TARGET = 4.0
RUNS = 5
ROUNDS = 3
"""The two sides take turns, so that a busy moment on the machine does not fall on one alone."""
REAL_PAGES = Path(__file__).resolve().parents[2] / "shared" / "forums" / "pages"
URL = "https://forum.example/thread"

# forum-dl's vBulletin reader is for version 5, and it has none for the other engines.
PEER_READERS = {
    "phpbb": ("phpbb", "PhpbbExtractor"),
    "xenforo2": ("xenforo", "XenforoExtractor"),
    "smf": ("simplemachines", "SimplemachinesExtractor"),
    "invision": ("invision", "InvisionExtractor"),
    "discourse": ("discourse", "DiscourseExtractor"),
}
BODY = (
    "<blockquote><cite>Bob wrote:</cite>I hold.</blockquote>" + "I <b>run</b> to the hoop and pass.<br>" * 8
)
STAMP = "2027-01-03T21:00:00+00:00"
TIME = f'<time datetime="{STAMP}">then</time>'
POSTS = {
    "phpbb": '<div id="p{n}" class="post"><div id="post_content{n}"><h3><a href="#p{n}">Re</a></h3>'
    f'<p class="author"><a class="username" href="u">Ann</a> {TIME}</p>'
    f'<div class="content">{BODY}</div></div></div>',
    "xenforo2": '<article class="message" data-author="Ann" data-content="post-{n}">'
    f'<ul class="message-attribution-main"><li><a href="p">{TIME}</a></li></ul>'
    f'<div class="message-body"><div class="bbWrapper">{BODY}</div></div></article>',
    "smf": '<div class="post_wrapper"><div class="poster"><h4><a href="profile">Ann</a></h4></div>'
    '<div class="keyinfo"><h5 id="subject_{n}"><a href="p">Re</a></h5>'
    '<div class="smalltext">January 03, 2027, 09:00:00 PM</div></div>'
    f'<div class="post"><div class="inner" id="msg_{{n}}">{BODY}</div></div></div>',
    "invision": '<article class="ipsComment" id="elComment_{n}"><div class="cAuthorPane_content">'
    f'<h3 class="cAuthorPane_author"><a href="/profile/1/">Ann</a></h3><div><a href="p">{TIME}</a></div>'
    f'</div><div data-role="commentContent">{BODY}</div></article>',
}


@dataclass(frozen=True)
class Case:
    engine: str
    path: Path
    real: bool


def generated(engine: str, count: int) -> str:
    numbers = range(1, count + 1)
    if engine == "discourse":
        post = {"username": "ann", "cooked": BODY, "created_at": STAMP, "topic_id": 1, "topic_slug": "game"}
        posts = [post | {"id": n, "post_number": n} for n in numbers]
        return json.dumps({"id": 1, "post_stream": {"posts": posts, "stream": list(numbers)}})
    menu = '<li><a href="/forum">A forum</a></li>' * 100
    posts = "".join(POSTS[engine].format(n=n) for n in numbers)
    return f"<html><head><title>Game</title></head><body><ul>{menu}</ul>{posts}</body></html>"


def cases(engine: str, folder: Path) -> list[Case]:
    found = []
    for count in (20, 200):
        path = folder / f"{engine}-{count}"
        path.write_text(generated(engine, count), "utf-8")
        found.append(Case(engine, path, real=False))
    return found + [Case(engine, path, real=True) for path in sorted((REAL_PAGES / engine).glob("*"))]


def best(read: Callable[[], int]) -> tuple[int, float]:
    """The number of posts read, and the shortest time."""
    count, times = read(), []
    for _ in range(RUNS):
        start = time.process_time()
        read()
        times.append(time.process_time() - start)
    return count, min(times)


def ours(case: Case) -> tuple[int, float]:
    from datetime import UTC

    from pbp.forum.pages.page import ReadingHints, read_page

    data = case.path.read_bytes()
    return best(lambda: len(read_page(data, URL, ReadingHints(zone=UTC)).posts))


def theirs(engine: str, path: Path) -> tuple[int, float] | None:
    """Runs in the peer's interpreter. None if forum-dl cannot read the page."""
    from importlib import import_module

    from forum_dl.extractors.common import ExtractorOptions, PageState, Post, Thread
    from html2text import html2text

    data = path.read_bytes()
    response = SimpleNamespace(content=data, url=URL, json=lambda: json.loads(data))
    session = SimpleNamespace(get=lambda *_, **__: response)
    module, name = PEER_READERS[engine]
    reader_type = getattr(import_module(f"forum_dl.extractors.{module}"), name)
    reader = reader_type(session, URL, ExtractorOptions(path=False))
    # Listing a page's images is work that pbp does not do, so it is not timed.
    reader._extract_file_objects = lambda *_: no_files()
    thread = Thread(path=("1",), url=URL, origin=URL, data={}, title="")

    def no_files():
        yield from ()
        return []

    def read() -> int:
        items = reader._fetch_thread_page_posts(thread, PageState(url=URL, page=1))
        bodies = [item.content for item in items if isinstance(item, Post)]
        return len(list(map(html2text, bodies)) if engine == "discourse" else bodies)

    try:
        return best(read)
    except Exception:
        return None


def compare(engine: str, folder: Path) -> tuple[str, bool]:
    """The range of ratios over an engine's pages. Real pages that forum-dl cannot read are left out."""
    ratios, real = [], 0
    for case in cases(engine, folder):
        command = [os.environ.get("PEER_PYTHON", sys.executable), __file__, engine, str(case.path)]
        peer_results, own_results = [], []
        for _ in range(ROUNDS):
            peer = subprocess.run(command, capture_output=True, text=True, check=False)
            if peer.returncode:
                return "not measured: PEER_PYTHON has no forum-dl", False
            peer_results.append(json.loads(peer.stdout) or (0, 0.0))
            own_results.append(ours(case))
        (peer_count, peer_time), (count, own_time) = min(peer_results), min(own_results)
        if peer_count == count:
            ratios.append(peer_time / own_time)
            real += case.real
        elif not case.real:
            return "not measured: counts differ", False
    pages = f"{len(ratios) - real} generated, {real} real"
    return f"{min(ratios):.1f}x to {max(ratios):.1f}x (pages: {pages})", min(ratios) >= TARGET


def rows() -> list[tuple[str, str, str, bool]]:
    """Work, measured, target, met."""
    with tempfile.TemporaryDirectory() as folder:
        results = {engine: compare(engine, Path(folder)) for engine in PEER_READERS}
    return [
        (f"Reading one page: {engine}", measured, f"{TARGET:g}x forum-dl", met)
        for engine, (measured, met) in results.items()
    ]


if __name__ == "__main__":
    print(json.dumps(theirs(sys.argv[1], Path(sys.argv[2]))))
