"""Where a player's seed may stand."""


def test_a_seed_may_follow_a_greeting(new_club):
    club = new_club().begin()
    club.say("Маша", "Всем удачи! зерно: ёжик")
    club.close()
    assert club.draft.block.seeds == "ёжик"
