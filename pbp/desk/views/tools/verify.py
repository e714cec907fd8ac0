"""Verifying a thread's dice."""

from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import form_text, pasted
from pbp.desk.web.sections import Section, Tool
from pbp.desk.web.wording import audience, language
from pbp.errors import PbpError
from pbp.forum.paste import read_saved
from pbp.forum.posts import Post
from pbp.forum.text import ReadingHints
from pbp.messages import _
from pbp.referee.proof import checker_page, verify
from pbp.referee.tools import is_address, whole_thread


def given_posts() -> list[Post]:
    address, hints = form_text("address").strip(), ReadingHints()
    if address and not is_address(address):
        raise PbpError(_("A thread's address starts with https://. Copy it from the browser's address bar."))
    if not (sources := pasted()) and not address:
        raise PbpError(_("Paste some text or choose a saved page first."))
    saved = [post for name, data in sources for post in read_saved(data, name, None, hints).posts]
    return [*whole_thread([address] if address else [], hints), *saved]


def checker() -> ResponseReturnValue:
    return checker_page(language()), {"Content-Disposition": "attachment"}


SECTION = Section[Tool](
    "tools/verify.html",
    {
        "verify": lambda: verify(given_posts(), form_text("commitment"), form_text("gm"), audience()),
        "read": given_posts,
    },
)
