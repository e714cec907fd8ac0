"""Forum Mafia. `phases.py` plays the deal, a day and a night."""

from pbp.games.mafia.game import Mafia

GAME = Mafia()
