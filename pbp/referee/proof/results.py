"""From a proof block's inputs to its dice and results. The referee and `verify` share every step."""

from collections.abc import Mapping
from dataclasses import replace

from pbp.dice.beacon import randomness
from pbp.dice.chain import turn_key
from pbp.dice.notation import parse_canonical
from pbp.dice.roller import RollResult, roll
from pbp.dice.rolls import Dice, KeyedDice
from pbp.games.protocol import AnyGame, Facts
from pbp.referee.proof.block import Block, changes, dice_lines


def rules_line(game: AnyGame) -> str:
    return f"{game.name} {game.rules_version}"


def game_under(game: AnyGame, rules: str) -> AnyGame | None:
    """None if the game neither has nor keeps the rules that this line names."""
    return next((one for one in (game, *game.earlier_rules()) if rules_line(one) == rules), None)


def dice_for(block: Block, seeds: tuple[str, ...]) -> KeyedDice:
    beacon = None
    if block.beacon:
        number, signature = block.beacon.split()
        beacon = randomness(int(number), bytes.fromhex(signature))
    return KeyedDice(turn_key(bytes.fromhex(block.secret), block.turn, seeds, beacon))


def with_results(
    block: Block, game: AnyGame, dice: Dice, before: Facts, after: Facts
) -> tuple[Block, Mapping[str, RollResult]]:
    """Roll the block's requests, and fill in every die and what the turn changed."""
    block, answers = rolled_requests(block, dice)
    return replace(block, position=changes(before, after, game.headline)), answers


def rolled_requests(block: Block, dice: Dice) -> tuple[Block, Mapping[str, RollResult]]:
    answers = {
        label: roll(parse_canonical(expression), dice, label) for label, expression in block.requests.items()
    }
    totals = {label: rolled.summary for label, rolled in answers.items()}
    return replace(block, dice=dice_lines(dice.log), totals=totals), answers
