"""A GM and players do all that they can, in any order, and the three promises hold after every step."""

import pkgutil
from importlib import import_module
from unittest import mock

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import run_state_machine_as_test

from tests.model import steps
from tests.model.world import TAKEN, World

MODULES = [import_module(f"{steps.__name__}.{one.name}") for one in pkgutil.iter_modules(steps.__path__)]
Game = type(
    "Game",
    tuple(World.__subclasses__()),
    {"setups": [setup for module in MODULES for setup in getattr(module, "SETUPS", ())]},
)
LONG_WALKS = 50


def walk(start, steps):
    """Whole games from this seed on, until so many steps have been taken."""
    goal = TAKEN.total() + steps
    limits = settings(
        max_examples=1,
        stateful_step_count=70,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    while TAKEN.total() < goal:
        name = f"{start} {goal - TAKEN.total()}"
        # Hypothesis draws on the numbers in whatever modules are loaded, so a seed would not repeat.
        with mock.patch.object(providers, "_get_local_constants", providers.Constants):
            run_state_machine_as_test(seed(name)(lambda name=name: Game(name)), settings=limits)


@pytest.mark.parametrize("start", range(2))
def test_a_short_walk(start):
    walk(start, 60)


@pytest.mark.long
@pytest.mark.parametrize("start", range(2, 2 + LONG_WALKS))
def test_a_long_walk(start):
    walk(start, 50_000 // LONG_WALKS)
