"""Playing a file of rule cases."""

import tempfile
from pathlib import Path

from pbp.desk.web.forms import uploads
from pbp.desk.web.sections import Section, Tool
from pbp.desk.web.wording import language
from pbp.errors import PbpError
from pbp.messages import _
from pbp.referee.tools import try_cases


def _try() -> object:
    if not (sent := uploads("cases")):
        raise PbpError(_("Choose a file first."))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cases.toml")
        path.write_bytes(sent[0][1])
        return list(try_cases(path, language()))


SECTION = Section[Tool]("tools/cases.html", {"try": _try})
