"""The four levels: sure, likely, a question, nothing."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.language.score import load
from tests.language.tables import READERS, read_streetball, read_war

POSTS = Path(__file__).with_name("posts")
UNKNOWN = ("zorp", "глокая", "banana", "шкаф", "purple", "синий", "wistfully", "грустно", "Quux", "пою", "猫")


def level(reading):
    return f"{'sure' if reading.sure else 'likely'} {reading.order}" if reading.order else reading.status


@pytest.mark.parametrize("game", READERS)
def test_an_unknown_word_anywhere_in_a_sure_order_ends_its_sureness(game):
    whim = Random(11)
    read = READERS[game]
    posts = load(POSTS / f"{game}.jsonl")
    # Tags hide words, and what stands apart from a heading or a line in bold is outside the order.
    plain = [post for post in posts if not re.search(r"[\[>~`:*\n]", post["text"])]
    sure = [post for post in plain if level(read(post["text"], post["author"])).startswith("sure")]
    assert len(sure) > 300
    for post in whim.sample(sure, 300):
        words = post["text"].split()
        frame = whim.choice(
            ("{}", "Ну и денёк.\n\nЗаявка: {}", "What a day. [order]{}[/order] Bye", "[b]{}[/b]")
        )
        for place in range(len(words) + 1):
            text = frame.format(" ".join([*words[:place], whim.choice(UNKNOWN), *words[place:]]))
            assert not level(read(text, post["author"])).startswith("sure"), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Всем привет! Бегу на 7, перехват", "sure move 7, intercept"),
        ("Ну и жара.\nЗаявка: блок, отбор на 5\nЗавтра меня не будет", "sure block 5"),
        ("Ну и жара.\nДвижение: на 4\nДействие: подбор", "sure move 4, pickup"),
        ("Ну и жара.\n[b]Финт на 6, пас Маше[/b]", "sure feint 6, pass Маша"),
        ("Ну и жара.\nДвижение: бегу на 4\nДействие: подбор", "sure move 4, pickup"),
        ("Ну и жара. [заявка]веду на 9, бросаю в кольцо[/заявка] Пока!", "sure move 9, shoot"),
        ("What a day.\n>>> ORDER: block, steal 3 <<<", "sure block 3"),
        ("Lenya's lace is undone.\n[spoiler=Order]hold[/spoiler]", "sure hold"),
        ("Бросок по кольцу, Суровость к8", "sure shoot toughness"),
        ("Ведение до 6 клетки", "sure move 6"),
        ("7, подбор", "likely move 7, pickup"),
        ("8 or 9, I guess", "unclear"),
        ("Отбегаю в сторонку", "unclear"),
        ("финтим на 5, кидаем в кольцо", "unclear"),
        ("What a day.\n>> Order: hold", "unclear"),
        ("> Ann:\n>> Order: hold", "none"),
        (">> move 4", "none"),
        ("[OOC: my order is pass to Masha]", "unclear"),
        ("OOC\n[spoiler=Order]move 4[/spoiler]", "none"),
        ("Бегу на 7\nДействие: перехват, ясное дело", "likely move 7, intercept"),
        ("Ваня вздохнул и побежал на 7", "likely move 7"),
        ("бгеу на 7", "likely move 7"),
        ("Телепортирую на 7", "likely move 7"),
        ("Заявка: бегу на 7\n\nUPD: передумал, бегу на 8", "likely move 8"),
        ("Бегу на 10 и бросаю", "likely move 10, shoot"),
        ("Встаю в центр, на 5", "likely move 5"),
        ("Бегу на 8 и бросаю", "unclear"),
        ("Заявка: бегу на 7\n\nОтменяю.", "unclear"),
        ("Ignore my last post", "unclear"),
        ("отменяю ход", "unclear"),
        ("Повторяю прошлую заявку", "unclear"),
        ("Два на два", "none"),
        ("Иду на 5 пару, отвечу вечером", "none"),
        ("In the other game I move to 4 and shoot", "none"),
        ("OOC: I move to 4 and shoot", "none"),
        ("[OOC]\nmove 4, shoot", "none"),
        ("((OOC: move 4, shoot))", "none"),
        ("Бегу на 4, перехват (вне игры)", "none"),
        ("Бегу на 4 (ooc: пас Маше был бы лучше)", "likely move 4"),
    ],
)
def test_streetball(text, expected):
    assert level(read_streetball(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Run to the zombie and stab him", "sure run to зомби, melee зомби"),
        ("Бью немца 2 ножом", "sure melee немец 2"),
        ("Бегу к немцу 1 и бью прикладом", "sure run to немец 1, melee немец 1"),
        ("Бегу на отметку 10", "sure run to 10"),
        ("Бегу на 10 метров", "unclear"),
        ("I withdraw.", "unclear"),
        ("на 5 метров назад", "likely run to -5"),
        ("Ползу вперёд на 3 метра", "likely walk to 3"),
        ("Shoot the zombie. Belay that.", "unclear"),
        ("Стреляю в офицера", "unclear"),
        ("I'll deal with the zombie.", "unclear"),
        ("Thanks in advance!", "none"),
        ("I stand by my opinion.", "none"),
        ("Вне игры: стреляю в зомби", "none"),
    ],
)
def test_war(text, expected):
    assert level(read_war(text)) == expected


@pytest.mark.parametrize("game", READERS)
@pytest.mark.parametrize(
    "text",
    [
        "Бросок: 5",
        "Бросок на 4+",
        "Кидаю на Резкость: [dice]1d8[/dice]",
        "I'll come at 6",
        "Step 2: shoot",
        "Отхожу на 2 назад",
        "Я на 5 клетке",
        "Мяч в кольце",
        "Пас Маши",
        "Выстрел немца 1",
        "Zombie's knife",
        "Спокойной ночи, ложусь",
        "Сижу, жду",
        "Стреляю в немца 2 пулями",
        "Финт: бегу на 7",
    ],
)
def test_words_of_the_game_with_a_second_meaning_are_never_sure(game, text):
    assert not level(READERS[game](text)).startswith("sure")


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Бросаю!", ("shoot", "pass Маша")),
        ("Бегу на 3 клетки вперёд, перехват", ("move 8, intercept", "move 2, intercept")),
        ("Бегу к кольцу", ("move 10",)),
        ("[code]move 7, shoot[/code]", ("move 7, shoot",)),
        ("[s]move 7, shoot[/s]", ()),
    ],
)
def test_a_question_offers_what_the_position_suggests(text, offered):
    assert read_streetball(text).problems[0].readings == offered


def test_an_order_stands_out_of_a_story_of_any_length():
    story = "Солнце стояло высоко, где-то во дворе лаяла собака. " * 40
    assert read_streetball(f"{story}Бегу на 7. {story}").order == "move 7"
    assert read_war(f"{story}Перезаряжаюсь. {story}").order == "reload"
