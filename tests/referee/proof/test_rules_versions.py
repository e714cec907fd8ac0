"""A game from another package changes its rules in mid-play."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from pbp.games import registry
from pbp.games.protocol import Actor, Game, Replay
from pbp.language.reading import Reading
from pbp.referee.gm import rulings
from pbp.referee.proof.block import ProofError
from tests.club import Club
from tests.fake_forum import FakeForum

TEMPLATES = {
    "intro": "Climb!",
    "help": "Write: climb",
    "title": "Pitch {{ turn }}",
    "order": "climbs",
    "events": "{# nothing #}",
    "position": "Height: {{ state.height }}",
}


@dataclass(frozen=True)
class Rope:
    team: tuple[str, ...]
    height: int = 0


class Climb(Game[Rope, str]):
    """As the released docs teach it: `replay` takes four arguments and gives only facts."""

    name = "climb"
    rules_version = 1
    state_type = Rope

    def start(self, setup):
        return Rope(tuple(player.person.handle for player in setup.players))

    def amend(self, state, before, after):
        return state

    def actors(self, state):
        return [Actor(who) for who in state.team]

    def read_order(self, state, cast, who, text):
        return Reading("ok", "climb") if text == "climb" else Reading("none")

    def parse_order(self, state, who, canonical):
        return canonical

    def gain(self, dice, who):
        return dice.roll(f"{who} climb", 6)

    def resolve(self, state, orders, dice):
        return Rope(state.team, state.height + sum(self.gain(dice, who) for who in orders)), ()

    def is_over(self, state):
        return False

    def publish(self, state):
        return {"team": ", ".join(state.team), "height": str(state.height)}

    def replay(self, before, orders, dice, claimed):
        state = Rope(tuple(before["team"].split(", ")), int(before["height"]))
        return Replay(self.publish(self.resolve(state, orders, dice)[0]))


class SecondClimb(Climb):
    rules_version = 2

    def gain(self, dice, who):
        return 100 + dice.roll(f"{who} climb", 20)

    def earlier_rules(self):
        return [Climb()]


@pytest.fixture
def install(monkeypatch):
    def install(game):
        monkeypatch.setattr(registry, "_entry_points", lambda: {"climb": SimpleNamespace(load=lambda: game)})

    return install


@pytest.fixture
def club(install, tmp_path):
    """With one turn played under the first rules."""
    install(Climb())
    folder = tmp_path / "game" / "templates" / "en" / "climb"
    folder.mkdir(parents=True)
    for name, source in TEMPLATES.items():
        (folder / f"{name}.j2").write_text(source)
    with FakeForum() as forum:
        yield climb(Club(tmp_path / "game", forum, game="climb").begin())


def climb(club):
    club.say("Ваня", "climb")
    return club.play()


def test_each_turn_replays_under_the_rules_that_it_names(club, install):
    assert club.verify().turns == 1
    install(SecondClimb())
    verdict = climb(climb(club)).verify()
    assert 200 < club.turn.state.height < 250
    assert (verdict.turns, verdict.remarks) == (3, ["Turn 2: the rules changed from climb 1 to climb 2."])


def test_a_turn_is_corrected_under_its_own_rules(club, install):
    install(SecondClimb())
    club.act(rulings.correct, "Маша", "climb", reason="overlooked")
    club.paste()
    assert club.turn.state.height <= 12
    assert climb(club).verify().turns == 2
    assert club.turn.state.height > 100


def test_rules_that_are_not_installed_are_named(club, install):
    install(SecondClimb())
    climb(club)
    install(Climb())
    with pytest.raises(ProofError, match="Turn 2: the line `rules: climb 2` names rules"):
        club.verify()


def test_going_back_to_earlier_rules_is_warned_of(club, install):
    for game in (SecondClimb(), Climb()):
        install(game)
        climb(club)
    install(SecondClimb())
    assert club.verify().warnings == ["Turn 3: the rules changed from climb 2 to climb 1."]
