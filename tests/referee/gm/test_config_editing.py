"""A change of the config that the game could not go on with is not saved."""

import pytest

from pbp.errors import PbpError
from pbp.referee.gm.config_editing import config_text, edit_config


@pytest.mark.parametrize("template", ["opening.j2", "summary.j2"])
def test_a_change_that_cannot_be_drafted_saves_nothing(new_club, template):
    club = new_club() if template == "opening.j2" else new_club().begin()
    (club.folder / "templates" / "ru").mkdir(parents=True)
    (club.folder / "templates" / "ru" / template).write_text("{{ no_such_thing }}")
    before = club.look(lambda table: (config_text(table), table.record.extent()))
    with pytest.raises(PbpError, match="no_such_thing"):
        club.act(edit_config, lambda config: config.update(language="ru"))
    assert club.look(lambda table: (config_text(table), table.record.extent())) == before


def test_the_trial_of_a_change_rolls_and_drafts_nothing(club):
    club.act(edit_config, lambda config: config.update(language="ru"))
    assert (club.turn.phase, club.turn.drafts, club.turn.terms.language) == ("open", {}, "ru")
