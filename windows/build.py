"""Builds dist/pbp-windows.zip, which holds its own Python. It needs micromamba, and runs on any system."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
PROJECT = HERE.parent
PYTHON = "3.11"
UNUSED = ("*.pdb", "__pycache__", "site-packages", "test", "idlelib", "ensurepip", "*tkinter*", "turtle*")
"""Of Python's own files."""


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def add_python(scratch: Path, python: Path) -> None:
    whole = scratch / "python"
    run(
        "micromamba",
        "create",
        "-yq",
        "-p",
        whole,
        "--platform=win-64",
        "-c",
        "conda-forge",
        f"python={PYTHON}",
    )
    for folder in ("Lib", "DLLs"):
        shutil.copytree(whole / folder, python / folder, ignore=shutil.ignore_patterns(*UNUSED))
    # Beside python.exe they are found with nothing on PATH, as when the Task Scheduler starts it.
    for path in (*whole.glob("*.exe"), *whole.glob("*.dll"), *whole.glob("Library/bin/*.dll")):
        if not path.name.startswith(("tcl", "tk")):
            shutil.copy(path, python)
    for record in whole.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, python / "licenses" / package["name"])
    # With this file Python heeds no other installation, and no variable of the user's.
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n")


def add_pbp(scratch: Path, packages: Path) -> None:
    source = scratch / "source"  # A build in place would take in what an earlier one left behind.
    for folder in ("pbp", "templates"):
        shutil.copytree(PROJECT / folder, source / folder)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(PROJECT / name, source)
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", scratch, source)
    for_windows = (
        "--platform=win_amd64",
        f"--python-version={PYTHON}",
        "--only-binary=:all:",
        "--no-compile",
    )
    # pip weighs a dependency's conditions by this system, so what only Windows needs is named.
    run(
        *pip,
        "install",
        *for_windows,
        "--target",
        packages,
        f"{next(scratch.glob('*.whl'))}[notify]",
        "colorama",
    )
    # These name the builder's own folders.
    shutil.rmtree(packages / "bin")
    next(packages.glob("pbp_*/direct_url.json")).unlink()


def build() -> str:
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        folder = scratch / "zip" / "pbp"
        add_python(scratch, folder / "python")
        add_pbp(scratch, folder / "python" / "Lib" / "site-packages")
        for source, name in (
            (HERE / "pbp.bat", "pbp.bat"),
            (HERE / "README.txt", "README.txt"),
            (PROJECT / "LICENSE", "LICENSE.txt"),
        ):
            (folder / name).write_text(source.read_text("utf-8"), "utf-8", newline="\r\n")
        shutil.copytree(PROJECT / "docs", folder / "docs")
        return shutil.make_archive(str(PROJECT / "dist" / "pbp-windows"), "zip", folder.parent)


if __name__ == "__main__":
    print(build())
