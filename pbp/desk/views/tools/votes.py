"""Counting the votes in any thread."""

from dataclasses import dataclass

from markupsafe import Markup

from pbp.desk.views.tools.verify import given_posts
from pbp.desk.web.forms import form_text
from pbp.desk.web.sections import Section, Tool
from pbp.desk.web.wording import audience
from pbp.errors import PbpError
from pbp.messages import Wordable, _
from pbp.referee import tools
from pbp.render.dialects import dialect, dialect_names
from pbp.render.preview import to_html


@dataclass(frozen=True)
class Counted:
    text: str
    preview: Markup
    remarks: list[Wordable]


def _counted(count: "tools.VoteCount | tools.PlanCount") -> Counted:
    markup = form_text("markup") or "bbcode"
    text = tools.count_post(count, audience().language, markup)
    return Counted(text, to_html(text, dialect(markup)), list(count.remarks()))


def _first() -> int:
    typed = form_text("first").strip() or "1"
    if not typed.isdecimal() or len(typed) > 9:
        raise PbpError(_('"{text}" is not a whole number from 0 up.', text=typed), field="first")
    return int(typed)


def _votes() -> Counted:
    seats, aliases = (
        tools.read_seats(form_text("players")),
        filter(str.strip, form_text("aliases").split("\n")),
    )
    return _counted(tools.count_votes(given_posts(), seats, _first(), list(aliases)))


SECTION = Section[Tool](
    "tools/votes.html",
    {"votes": _votes, "plans": lambda: _counted(tools.count_plans(given_posts(), _first()))},
    lambda: {"markups": [(name, name) for name in dialect_names()]},
)
