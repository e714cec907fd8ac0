"""The game that docs/new-game.md gives as a model, loaded as its package would be."""

import tomllib
from importlib.metadata import EntryPoint
from pathlib import Path

from click.testing import CliRunner

from pbp.cli.app import app
from pbp.games import registry

EXAMPLE = Path(__file__).parents[2] / "examples" / "saga"


def test_the_example_plays_its_demo_and_verifies(tmp_path, monkeypatch):
    points = tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["pbp.games"]
    monkeypatch.syspath_prepend(EXAMPLE)
    monkeypatch.setitem(registry._entry_points(), "saga", EntryPoint("saga", points["saga"], "pbp.games"))
    runner = CliRunner()
    assert (
        "takes 2 steps" in runner.invoke(app, ["demo", "saga", "--lang", "en", "--dir", str(tmp_path)]).output
    )
    assert "say what really happened" in runner.invoke(app, ["verify", str(tmp_path / "thread.txt")]).output
