"""A table for any role-playing system: posts, dice, sheets and initiative, but no rules of its own."""

from pbp.games.freeform.game import Freeform

GAME = Freeform()
