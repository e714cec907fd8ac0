"""The config as forms: a player's sheet, the house rules, a league, and the GM's own tables."""

from pbp.games.protocol import Field, OptionForm, OptionList
from pbp.games.streetball.setup.config import CHECKS, PERKS
from pbp.games.streetball.setup.overrides import trait_fields
from pbp.games.streetball.state import TABLES, Rules, Sheet

SHEET_FORM = (Field("team"), *trait_fields(Sheet("")), Field("has", kind="list"))

_USUAL = Rules()
HOUSE_RULES = (
    Field("court", str(_USUAL.court), kind="number"),
    Field("rounds", str(_USUAL.rounds), kind="number"),
    Field("overtime", str(_USUAL.overtime), kind="number"),
    Field("rebounds", "true", kind="flag"),
    Field("missed_dunk", _USUAL.missed_dunk, choices=("scatter", "drop")),
    Field("restart", _USUAL.restart, choices=("standing", "ask")),
)

_TEXT = Field("text", kind="prose")
_THEN_TEACHER = Field("teacher", "false", kind="flag")
_PERK = (Field("name"), Field("check", choices=("", *CHECKS)), Field("modifier", kind="number"), _TEXT)

OPTION_FORMS = (
    OptionForm(
        "league",
        (Field("fame", hint="first_fame"),),
        (OptionList("fixtures", "fixture", (Field("left"), Field("right"))),),
    ),
    OptionForm(
        "tables",
        lists=tuple(
            OptionList(table, "row", (Field("roll"), *[_THEN_TEACHER] * (table != "teacher"), _TEXT))
            for table in TABLES
        ),
    ),
    OptionForm("perks", lists=tuple(OptionList(section, "row", _PERK) for section in PERKS)),
)
