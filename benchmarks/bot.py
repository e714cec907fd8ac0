"""How often the streetball bot beats random legal orders."""

from tests.games.streetball.playing import bot_wins

MATCHES = 500


def rows() -> list[tuple[str, str, str, bool]]:
    share = sum(bot_wins(seed) for seed in range(MATCHES)) / MATCHES
    work = f"The bot against random legal orders, {MATCHES} seeded matches"
    return [(work, f"{share:.1%} won", "at least 75%", share >= 0.75)]
