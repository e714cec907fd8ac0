"""The model of a small game for pbp."""

from pbp_saga.game import Saga

GAME = Saga()
