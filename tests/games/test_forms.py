from dataclasses import dataclass

import pytest

from pbp.errors import PbpError
from pbp.games.forms import Form, read_line, read_list, require_same

FORM = Form(
    "at {at:-}[, {stance:sitting|prone}][, ammo {ammo}][, bonus {bonus:+} ({why:text})][, {lit:on fire}]"
)


@dataclass
class Soldier:
    at: int
    stance: str = "standing"
    ammo: int | None = None
    bonus: int = 0
    why: str = ""
    lit: bool = False


@pytest.mark.parametrize(
    ("soldier", "line"),
    [
        (Soldier(0), "at 0"),
        (Soldier(-5, "prone", 0), "at -5, prone, ammo 0"),
        (Soldier(1, bonus=2, why="high ground", lit=True), "at 1, bonus +2 (high ground), on fire"),
    ],
)
def test_a_form_reads_what_it_writes_and_leaves_out_the_usual(soldier, line):
    assert FORM.write(soldier) == line
    assert Soldier(**FORM.read(line)) == soldier


def test_a_list_comes_back_in_order():
    cell, rows = Form("{who:text}={cell}"), [("Анна-Мария 2", 3), ("7", 10)]
    assert read_list({"cells": cell.write_each(rows)}, "cells", cell) == rows
    assert read_list({}, "cells", cell) == []


@pytest.mark.parametrize("facts", [{}, {"Joe": "at 1, flying"}, {"Joe": "at 1, ammo -1"}])
def test_a_line_that_does_not_fit_is_named(facts):
    with pytest.raises(PbpError, match='"Joe" line'):
        read_line(facts, "Joe", FORM)


def test_a_line_too_many_is_named():
    with pytest.raises(PbpError, match='"luck" line'):
        require_same({"round": "1", "luck": "7"}, {"round": "1"})
