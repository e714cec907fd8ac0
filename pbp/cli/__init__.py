"""The command line: a thin front end. It reaches the referee through faces that load on first use."""

import sys

from pbp.cli.app import app
from pbp.cli.click_wording import translate_click
from pbp.cli.output import remark
from pbp.errors import PbpError


def main() -> None:
    # Cron and Windows consoles often have no UTF-8 locale, and posts must come out whole.
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    words = sys.argv[1:]
    if words[:1] in (["-C"], ["--dir"]) and len(words) > 2:  # Before the command, as git takes it.
        words = [words[2], *words[:2], *words[3:]]
    translate_click()
    try:
        app(words, prog_name="pbp")
    except PbpError as error:
        remark("pbp:", error)
        sys.exit(1)
