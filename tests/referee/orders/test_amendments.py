"""A later post that gives only a part of an order."""

import pytest


@pytest.mark.parametrize(
    ("first", "second", "readings"),
    [
        ("Бегу на 7, перехват", "Поправка: бегу на 8", ("move 8, intercept", "move 8")),
        ("move 7, intercept", "Oops, make that a pickup", ("move 7, pickup", "pickup")),
        ("Бегу на 7", "И ещё перехват", ("move 7, intercept", "intercept")),
        ("Перехват", "UPD: бегу на 7", ("move 7, intercept", "move 7")),
        ("Перехват", "На 8", ("move 8, intercept", "move 8")),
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


def said(club, *posts):
    for post in posts:
        club.say("Ваня", post)
    club.run()
    return club.slots["Ваня"]


@pytest.mark.parametrize(
    ("first", "second", "readings"),
    [
        ("блок на 6", "ой, не на 6, а на 7", ("block 6", "block 7")),
        ("блок на 6", "на 7", ("block 6", "block 7")),
        ("Бегу на 7, перехват", "Не на 7, а на 8", ("move 7, intercept", "move 8, intercept")),
        ("feint 6, throw 9", "no, to 7", ("feint 7, throw 9", "feint 6, throw 7")),
    ],
)
def test_a_fragment_never_changes_the_kind_of_an_order(club, first, second, readings):
    assert said(club, first, second).question.readings == readings


@pytest.mark.parametrize("answer", ["9", "На 9", "**9**."])
def test_a_cell_answers_a_choice_and_keeps_the_rest(club, answer):
    slot = said(club, "на 8 или на 9 и перехват", answer)
    assert (str(slot.order), slot.question) == ("move 9, intercept", None)


def test_a_number_that_was_not_offered_answers_nothing(club):
    assert said(club, "на 8 или на 9 и перехват", "7").question.readings == (
        "move 8, intercept",
        "move 9, intercept",
    )


@pytest.mark.parametrize(
    "withdrawal",
    [
        "Ignore my last post",
        "отменяю ход",
        "OOC: scratch that",
        "[s]Бегу на 7, перехват[/s]",
        "[code]block 5[/code]",
    ],
)
def test_a_withdrawal_or_an_order_set_aside_is_a_question(club, withdrawal):
    assert said(club, "Бегу на 7, перехват", withdrawal).question.kind == "unclear"


@pytest.mark.parametrize(
    ("post", "offered"),
    [("Повторяю прошлую заявку", "move 4, intercept"), ("Бегу на 3, остальное так же", "move 3, intercept")],
)
def test_repeating_offers_the_last_turns_order(club, post, offered):
    said(club, "Бегу на 4, перехват")
    club.play()
    assert said(club, post).question.readings == (offered,)
