"""Names of any cast, as players write them."""

import pytest

from pbp.games.streetball import reading as streetball
from pbp.games.war import reading as war
from pbp.language.people import Person
from pbp.language.reading import Cast
from tests.language.tables import cast_of, outcome


def pass_to(teammate, text, opponents=("Gus", "Hal")):
    person = teammate if isinstance(teammate, Person) else Person(teammate, teammate)
    cast = Cast((person, *cast_of("Me", *opponents).people))
    return streetball.read(text, "Me", cast, person.handle)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("Сергей", "Сергею"),
        ("Сергей", "Серёге"),
        ("Оля", "Олечке"),
        ("Ольга", "Оле"),
        ("Игорь", "Игорю"),
        ("Санёк", "Саньку"),
        ("Малой", "Малому"),
        ("Юлия", "Юлии"),
        ("Джо", "Джо"),
        ("Кабан", "кабану"),
        ("Толстый Боб", "Толстому Бобу"),
        ("Толстый Боб", "Бобу"),
        ("Жан-Поль", "Жан-Полю"),
        ("Ксюша", "Ksyusha"),
        ("Boris", "Борису"),
        ("Vanya", "Ване"),
        ("Big Joe", "Joe"),
        ("Neo42", "neo42"),
        ("Александра", "Алексанрде"),
    ],
)
def test_a_name_is_found_in_any_form(name, written):
    verb = "I pass to" if written.isascii() else "пасую"
    assert outcome(pass_to(name, f"{verb} {written}")) == f"pass {name}"


def test_aliases_and_names_with_odd_characters():
    person = Person("Dark Lord", '[Dark] "Lord" @', aliases=("Тёмный", "Шеф"))
    for text in ("пас шефу", "пас Тёмному", 'pass to [Dark] "Lord"', "pass to @dark_lord"):
        assert outcome(pass_to(person, text)) == "pass Dark Lord"


def test_of_two_similar_names_only_an_exact_one_is_picked():
    assert outcome(pass_to("Марина", "пас Марине", ("Карина", "Hal"))) == "pass Марина"
    assert outcome(pass_to("Марина", "пас Карине", ("Карина", "Hal"))) == "unclear"
    assert outcome(pass_to("Марина", "пас Нарине", ("Карина", "Hal"))) == "unclear"


def test_a_name_that_fits_two_is_unclear_and_both_are_named():
    (problem,) = pass_to("Александр", "пас Саше", ("Александра", "Hal")).problems
    assert (problem.code, problem.details["names"]) == ("two_names", "Александр, Александра")


def test_a_name_without_its_number_offers_each_bearer():
    cast = cast_of("Пабло", "орк 1", "орк 12")
    reading = war.read("Стреляю в орка", "Пабло", cast, foes=frozenset({"орк 1", "орк 12"}), landmarks=())
    assert reading.problems[0].readings == ("shoot орк 1", "shoot орк 12")


@pytest.mark.parametrize(
    ("foe", "text"),
    [
        ("орк 12", "стреляю в двенадцатого орка"),
        ("орк 12", "стреляю в орка №12"),
        ("German 2", "стреляю во второго немца"),
        ("German 2", "I fire at the second German"),
        ("zombie", "стреляю в зомби"),
        ("мёртвый рыцарь", "стреляю в мертвого рыцаря"),
        ("мёртвый рыцарь", "стреляю в рыцаря"),
        ("капитан стражи", "стреляю в капитана стражи"),
        ("тварь 2", "стреляю во вторую тварь"),
        ("guard 3", "I shoot guard 3"),
        ("конь", "стреляю в коня"),
    ],
)
def test_any_enemy_can_be_named(foe, text):
    foes = frozenset({foe, "орк 1", "German 1"})
    assert (
        outcome(war.read(text, "Пабло", cast_of("Пабло", *foes), foes=foes, landmarks=())) == f"shoot {foe}"
    )


def test_a_typo_is_mended_in_a_name_that_its_aliases_spell_again():
    person = Person("Маша", "Маша", aliases=("Masha", "Мария", "Машка"))
    assert outcome(pass_to(person, "pass to Mahsa")) == "pass Маша"
