"""crontab, launchctl and schtasks as their manuals describe them, keeping their jobs in a folder."""

import os
import sys

import pytest

SCRIPT = """
import plistlib, sys
from pathlib import Path

home, program, words = Path(__file__).parent, Path(__file__).name, sys.argv[1:]
if (home / "refuse").exists():
    sys.exit("You are not allowed to use this program")
if program == "crontab":
    job, verb = home / "table", {"-l": "show", "-": "add"}[words[0]]
    given = sys.stdin.buffer.read()
    assert given[-1:] in (b"", b"\\n"), "new crontab file is missing newline before EOF"
elif program == "launchctl":
    verb = {"print": "show", "bootstrap": "add", "bootout": "remove"}[words[0]]
    given = Path(words[2]).read_bytes() if verb == "add" else b""
    job = home / (plistlib.loads(given)["Label"] if given else words[1].split("/")[2])
    assert not (given and job.exists()), "Bootstrap failed: 5: Input/output error"
else:
    verb = {"/Query": "show", "/Create": "add", "/Delete": "remove"}[words[0]]
    given = Path(words[-1]).read_text("utf-16").encode("cp866", "replace") if verb == "add" else b""
    job = home / words[words.index("/TN") + 1]
if verb == "add":
    job.write_bytes(given)
elif not job.exists():
    sys.exit("no crontab for gm" if program == "crontab" else "There is no such job.")
elif verb == "show":
    sys.stdout.buffer.write(job.read_bytes())
else:
    job.unlink()
"""


@pytest.fixture(scope="session", autouse=True)
def stand_in_folder(tmp_path_factory):
    """First on PATH in every test, so that none reaches this computer's own scheduler."""
    folder = tmp_path_factory.mktemp("schedulers")
    for name in ("crontab", "launchctl", "schtasks"):
        (folder / name).write_text(f"#!{sys.executable} -IS\n{SCRIPT}")
        (folder / name).chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder), prepend=os.pathsep)
        yield folder


@pytest.fixture
def system(stand_in_folder, tmp_path, monkeypatch):
    """The stand-ins' folder, with no jobs in it, and a new home folder."""
    monkeypatch.setenv("HOME", str(tmp_path))

    def clear():
        for pattern in ("table", "refuse", "pbp-*"):
            for path in stand_in_folder.glob(pattern):
                path.unlink()

    clear()
    yield stand_in_folder
    clear()
