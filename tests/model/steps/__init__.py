"""What can happen to a game. Every subclass of `World` in a module here joins the state machine.

A module may give `@step` methods, `@check` methods, and `SETUPS`: more games to play, as `Setup`s.
"""
