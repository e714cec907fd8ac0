"""A later post that gives only a part of an order."""

import pytest


@pytest.mark.parametrize(
    ("first", "second", "readings"),
    [
        ("Бегу на 7, перехват", "Поправка: бегу на 8", ("move 8, intercept", "move 8")),
        ("Бегу на 7, перехват", "Не на 7, а на 8", ("move 8, intercept", "move 8")),
        ("move 7, intercept", "Oops, make that a pickup", ("move 7, pickup", "pickup")),
        ("Бегу на 7", "И ещё перехват", ("move 7, intercept", "intercept")),
        ("Перехват", "UPD: бегу на 7", ("move 7, intercept", "move 7")),
        ("Бегу на 7 или на 8, перехват", "На 8", ("move 8, intercept", "move 8")),
    ],
)
def test_the_rest_of_the_earlier_order_is_neither_dropped_nor_assumed(club, first, second, readings):
    club.say("Ваня", first)
    club.say("Ваня", second)
    club.run()
    assert club.questions == {"Ваня": "only_a_part"}
    assert club.slots["Ваня"].question.readings == readings


@pytest.mark.parametrize(
    ("first", "second", "order"),
    [
        ("Бегу на 7, перехват", "Бегу на 8", "move 8"),
        ("Бегу на 7, перехват", "Поправка: бегу на 8, подбор", "move 8, pickup"),
        ("Бегу на 7, перехват", "Передумал, блок", "block"),
        ("Бегу на 7, перехват", "Меняю. Заявка: бегу на 8", "move 8"),
        ("Бегу на 7", "Поправка: бегу на 8", "move 8"),
        ("Бегу на 7 или на 8, перехват", "На 8, перехват", "move 8, intercept"),
        ("Run to 7 and maybe intercept", "move 7", "move 7"),
    ],
)
def test_a_whole_order_replaces_the_earlier_one(club, first, second, order):
    club.say("Ваня", first)
    club.say("Ваня", second)
    club.run()
    assert (club.questions, club.orders["Ваня"]) == ({}, order)
