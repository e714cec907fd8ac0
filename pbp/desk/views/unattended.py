"""The switch that leaves the games to the system's scheduler, for when the desk is closed."""

from flask import g, render_template, url_for
from flask.typing import ResponseReturnValue

from pbp.desk.web.forms import answer, chosen, served
from pbp.errors import PbpError
from pbp.referee.setup import games_in
from pbp.scheduler import Job, system_scheduler


def page() -> ResponseReturnValue:
    return answer(lambda: chosen({"on": _switch_on, "off": _switch_off})(), _draw)


def _wanted() -> list[Job]:
    return [Job(place) for place in served().places if games_in(place)]


def _draw() -> str:
    try:
        wanted, scheduler = _wanted(), system_scheduler()
        found = {job: scheduler.state(job) for job in map(Job, served().places)}
        # The job of a folder whose games are all gone can still be switched off.
        states = {state for job, state in found.items() if job in wanted or state != "off"}
    except PbpError as error:
        g.error, states = error, {"off"}
    # Where only some of the games are scheduled, switching on again mends it, as it does a stale job.
    return render_template("unattended.html", state="stale" if len(states) > 1 else next(iter(states), ""))


def _switch_on() -> str:
    for job in _wanted():
        system_scheduler().install(job)
    return url_for("unattended")


def _switch_off() -> str:
    scheduler = system_scheduler()
    for job in map(Job, served().places):
        if scheduler.state(job) != "off":
            scheduler.remove(job)
    return url_for("unattended")
