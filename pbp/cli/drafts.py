"""Showing a draft, and getting it to the forum."""

import sys
from pathlib import Path

import click

from pbp.cli.arguments import FOLDER, PLACE, acting
from pbp.cli.output import remark, say, show
from pbp.errors import PbpError
from pbp.files import decode, read_bytes
from pbp.messages import _
from pbp.referee import gm, outbox, running, status, turns

WHICH = click.option(
    "--draft",
    "which",
    default="",
    metavar="KIND",
    help=say(_("Which draft, if several wait: a kind, such as reminder, or a revision.")),
)


@click.command(help=say(_("Show the draft to post. Remarks go to standard error.")))
@PLACE
@FOLDER
@click.option("--now", is_flag=True, help=say(_("Close the turn now; missing orders hold.")))
@click.option("--prose", help=say(_("Your own words for the top of the summary.")))
@click.option("--prose-file", type=Path, metavar="FILE", help=say(_("The same, from a file.")))
@WHICH
def draft(
    place: Path | None, folder: Path, now: bool, prose: str | None, prose_file: Path | None, which: str
) -> None:
    if prose_file:
        prose = decode(read_bytes(prose_file), str(prose_file))
    with running.open_game(place or folder) as table:
        if prose is not None:
            gm.set_prose(table, prose)
        if now:
            gm.close_shown_turn(table)
        turns.advance(table)
        gm.tell_of_turn(table)
        first = next(iter(table.turn.pending), None)
        aside = first is not None and first.kind in ("interim", "reminder", "question", "readback")
        no_summary = _("No summary is drafted yet.")
        # Whoever expects the summary may paste what they get, so a private question is shown only by name.
        if not which and (first is None or first.to or (aside and (now or prose is not None))):
            remark(no_summary)
            remark(status.status_text(table))
            if first:
                remark(
                    _(
                        "A {draft} is drafted: `pbp draft --draft {kind}` shows it.",
                        draft=status.DRAFT_NAMES[first.kind],
                        kind=first.kind,
                    )
                )
            sys.exit(0 if prose is not None and not now else 1)
        chosen = outbox.shown_draft(table, which)
        if aside and not which:
            remark(no_summary, _("This is a {draft}:", draft=status.DRAFT_NAMES[chosen.kind]))
        if table.turn.has_left(chosen):
            remark(_("Next:"), status.posting_advice(table, chosen))
        if table.turn.in_transit(chosen) and not which:
            sys.exit(1)
        for number in table.turn.parts_left(chosen):
            if len(chosen.parts) > 1:
                remark(
                    _(
                        "Part {number} of {count}; post each by itself:",
                        number=number,
                        count=len(chosen.parts),
                    )
                )
            show(chosen.parts[number - 1])
        if chosen.kind == "summary":
            for line in status.cautions(status.overview(table)):
                remark(line)
        if chosen.to:
            remark(_("PRIVATE: send this to {account} only.", account=chosen.to))


@click.command(help=say(_("Mark the draft as posted, or post it.")))
@PLACE
@FOLDER
@click.option("--post", is_flag=True, help=say(_("Post it through your forum account.")))
@click.option("--anyway", is_flag=True, help=say(_("Mark it though pbp does not find it in the thread.")))
@click.option("--undo", is_flag=True, help=say(_("Take the last mark back: that draft was not posted.")))
@WHICH
def approve(place: Path | None, folder: Path, post: bool, anyway: bool, undo: bool, which: str) -> None:
    if post + anyway + undo > 1:
        raise PbpError(_("Give only one of --post, --anyway and --undo."))
    with acting(place or folder) as table:
        if undo:
            outbox.take_back(table)
        elif post:
            outbox.posting.post(table, which)
        else:
            outbox.posting.approve(table, which, anyway=anyway)
