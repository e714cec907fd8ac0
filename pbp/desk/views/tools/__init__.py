"""The Tools page: what needs no game, or changes none."""

from flask import g, render_template
from flask.typing import ResponseReturnValue

from pbp.desk.views.tools import cases, check, dice, verify, votes
from pbp.desk.web.forms import act_name, answer, chosen
from pbp.desk.web.sections import acts_of, drawn

SECTIONS = [
    dice.SECTION,
    check.SECTION,
    verify.SECTION,
    votes.SECTION,
    cases.SECTION,
]


def page() -> ResponseReturnValue:
    def act() -> None:
        g.result = chosen(acts_of(SECTIONS))()

    def draw() -> str:
        tool = act_name() if "result" in g else ""
        return render_template("tools.html", body=drawn(SECTIONS, {"tool": tool, "result": g.get("result")}))

    return answer(act, draw)
