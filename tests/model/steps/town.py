"""Mafia: roles and night actions are sealed facts until the game opens them."""

import re

from pbp.referee.store.journal import load
from tests.model.world import Setup, World, check

SETUPS = [
    Setup(
        "mafia",
        ({"deck": "goon, cop"}, {"deck": "goon, cop", "count_every": 3}),
        lambda town: "unvote" if town.phase == "day" else "hold",
        {
            "players": [
                {"name": name, "account": name} for name in ("Ada", "Bruno", "Clara", "Dmitri", "Egon", "Fay")
            ]
        },
        "[b]{}[/b]",
    )
]


class Town(World):
    @check
    def a_living_players_role_and_night_action_stay_sealed(self, table):
        turn = table.turn
        for draft in (one for one in turn.pending if not one.to) if self.setup.game == "mafia" else ():
            assert "Your role" not in "".join(draft.parts)
            if draft.outcome and draft.outcome.standing.over:
                continue
            assert not re.search(r"(?i)(kill|investigate) (Ada|Bruno|Clara)", "".join(draft.parts))
            if draft.outcome:
                everyone = {seat.who for seat in turn.terms.players}
                living = load(table.game.state_type, draft.outcome.standing.state).living
                assert {name for name in draft.block.opens if " secret " not in name} <= {
                    f"role {who}" for who in everyone - set(living)
                }
