"""The vocabulary and the code in docs/new-game.md work as they stand."""

import re
from pathlib import Path

from pbp.language.people import Person
from pbp.language.reading import Cast

GUIDE = Path(__file__).parents[2] / "docs" / "new-game.md"


def test_the_guides_vocabulary_reads_orders(tmp_path, monkeypatch):
    section = GUIDE.read_text(encoding="utf-8").partition("## Reading orders")[2]
    vocabulary, code = re.findall(r"```\w+\n(.*?)```", section, re.S)[:2]
    code = code.replace("pbp_saga", "guides_game")  # The example game of that name may be imported already.
    (tmp_path / "guides_game").mkdir()
    (tmp_path / "guides_game" / "__init__.py").write_text(code, encoding="utf-8")
    (tmp_path / "guides_game" / "vocabulary.toml").write_text(vocabulary, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    from guides_game import read_order

    cast = Cast((Person("Ann", "Ann", is_player=True), Person("тролль", "тролль"), Person("wolf", "wolf")))

    def read(text):
        return read_order(None, None, cast, "Ann", text)

    assert (read("Рублю тролля топором").order, read("Рублю тролля топором").sure) == ("attack тролль", True)
    assert read("I attack").problems[0].readings == ("attack тролль", "attack wolf")
    assert read("Ann yawns and attacks the wolf... no, she makes camp").order == "rest"
    assert read("Should I attack the wolf?").status == "none"
