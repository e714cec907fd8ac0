"""The product works when installed outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.command import pbp

ROOT = Path(__file__).parents[2]


def test_the_demo_runs_from_a_wheel_that_holds_every_file(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for name in ("pbp", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    shipped = {path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*install, "--target", site, source], check=True)
    installed = {path: site / ("" if path.parts[0] == "pbp" else "pbp") / path for path in shipped}
    assert [path for path, place in installed.items() if not place.is_file()] == []
    (site / "pbp" / "templates" / "en" / "channel.j2").write_text("From the wheel.")
    assert (
        "From the wheel." in pbp("demo", "--dir", "game", cwd=tmp_path, env={"PYTHONPATH": str(site)}).stdout
    )
