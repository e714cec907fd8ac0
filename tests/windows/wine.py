"""The zip of `make windows`, unpacked into a Wine prefix of its own."""

import os
import re
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

ZIP = Path(__file__).parents[2] / "dist" / "pbp-windows.zip"
PATIENCE = 600


class Windows:
    def __init__(self, folder):
        self.drive = folder / "prefix" / "drive_c"
        self.program = self.drive / "Мои программы" / "pbp"
        self.env = os.environ | {
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "LANG": "C.UTF-8",
            # The desk opens a browser, and this is one that does nothing.
            "BROWSER": r"C:\no-browser.bat",
        }

    def run(self, *command, stdin=""):
        done = subprocess.run(
            list(map(str, command)),
            env=self.env,
            cwd=self.drive.parents[1],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )
        assert done.returncode == 0 and "Traceback" not in done.stderr, done.stdout + done.stderr
        return done.stdout

    def python(self, *words, stdin=""):
        return self.run("wine", self.program / "python" / "python.exe", *words, stdin=stdin)

    def pbp(self, *words, stdin=""):
        return self.python("-m", "pbp", *words, stdin=stdin)

    @contextmanager
    def started(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(
            ["wine", *command], env=self.env, cwd=self.program, encoding="utf-8", **pipes
        ) as process:
            try:
                yield process
            finally:
                self.shut_down()

    @contextmanager
    def desk(self, *places):
        """As after a double click, which names no folder. Yields the printed address."""
        with self.started("cmd", "/c", "pbp.bat") as process:
            yield re.search(r"http://\S+", process.stdout.readline())[0]

    def set_up(self):
        self.run("wineboot", "--init")
        self.run("wine", "reg", "add", r"HKCU\Software\Wine", "/v", "Version", "/d", "win10", "/f")
        # Wine 8 lacks this library, which pydantic-core imports, so its one function is forwarded.
        library = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            exports = self.drive / "exports.def"
            exports.write_text(f"LIBRARY {library.name}\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n")
            self.run("x86_64-w64-mingw32-as", os.devnull, "-o", "empty.o")
            self.run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, "empty.o", exports)
        (self.drive / "no-browser.bat").write_text("@exit 0")
        with zipfile.ZipFile(ZIP) as archive:
            archive.extractall(self.program.parent)

    def shut_down(self):
        """Ends the programs of this prefix alone."""
        subprocess.run(["wineserver", "--kill"], env=self.env, check=False)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    windows = Windows(tmp_path_factory.mktemp("wine"))
    try:
        windows.set_up()
        yield windows
    finally:
        windows.shut_down()
