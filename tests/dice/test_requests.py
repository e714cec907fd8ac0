import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.dice.limits import MAX_REQUESTS
from pbp.dice.mentions import find_mentions, without_dice
from pbp.dice.notation import parse_canonical
from pbp.dice.requests import find_requests


def read(text):
    return [f"{r.expression} # {r.comment}" if r.comment else r.expression for r in find_requests(text)]


ASKED = {
    "[rollv]4d6[/rollv] [vdice=Str]3d6[/vdice] :dice 2d6: :roll d4+1:": ["4d6", "3d6 # Str", "2d6", "1d4+1"],
    "[dice]1d20, 1d4[/dice]": ["1d20", "1d4"],
    "/roll 1d20+5 # hit, 2d6 if lucky; {d8,d6}kh1 cut": ["1d20+5 # hit, 2d6 if lucky", "{1d8,1d6}kh1 # cut"],
    "I roll 2s10 for the burst": ["2s10 # for the burst"],
    "I roll d20 for the double doors. Then I take the high road.": ["1d20 # for the double doors"],
    "/roll d20 secret door": ["1d20 # secret door"],
    "[roll]2d6+1[/roll]": ["2d6+1"],
    "Бью! [DICE] 1д10 [/DICE] и ухожу": ["1d10"],
    "[roll=Attack]1d20+5[/roll][dice=2d6]урон[/dice]": ["1d20+5 # Attack", "2d6 # урон"],
    "[dice]\n1d20\n+5\n2d6 # hurt\n[/dice]": ["1d20+5", "2d6 # hurt"],
    "Hm.\r\n/roll 4d6kh3 # strength\r\n/R d%": ["4d6kh3 # strength", "1d100"],
    "I swing. /r 1d20+5 /r 2d6": ["1d20+5", "2d6"],
    "Атакую (/roll к20+1) и отхожу": ["1d20+1"],
    "[order]/roll 2d6[/order]": ["2d6"],
    "I attack [[1d20+5]] for [[ 2d6[fire] ]], see [[Rules]]": ["1d20+5", "2d6 # fire"],
    "I roll [[d20]] and [[/r 1d8]]": ["1d20", "1d8"],
    "кидаю 2к10": ["2d10"],
    "Kидaю\xa02к\u200b10.": ["2d10"],
    "бросаю д20+3 на внимательность": ["1d20+3 # на внимательность"],
    "Бросаю на скрытность: к20 – 1": ["1d20-1 # на скрытность"],
    "Кидаю инициативу д20+2": ["1d20+2 # инициативу"],
    "Ну что ж, кину-ка я кубик к6)))": ["1d6"],
    "Кидаю 2к6! Будь что будет.": ["2d6"],
    "Кидаю 2к6!": ["2d6"],
    "Кидаю к8! на урон": ["1d8! # на урон"],
    "Кидаю к20+5 на атаку и 2к6 на урон, а потом убегаю.": ["1d20+5 # на атаку", "2d6 # на урон"],
    "Не знаю, что там, поэтому бросаю к20.": ["1d20"],
    "Не раздумывая кидаю к20": ["1d20"],
    "Бросаю д20 на поиск, что я вижу?": ["1d20 # на поиск"],
    "Бросаю к20+5 с помехой": ["2d20kl1+5"],
    "Кидаю к20+2 против 15": ["1d20+2 >= 15"],
    "Кидаю 2к6 и иду к 5 двери, там 2-3 орка": ["2d6"],
    "Бросок: 2к6+1": ["2d6+1"],
    "I roll 2d6": ["2d6"],
    "rolling d20+5": ["1d20+5"],
    "OK, rolling a d20 + 5 for Stealth.": ["1d20+5 # for Stealth"],
    "I’ll roll 1d20+4 to hit and 1d8+2 for damage.": ["1d20+4 # to hit", "1d8+2 # for damage"],
    "I draw my sword and roll d20+3 vs. 15.": ["1d20+3 >= 15"],
    "I roll for perception: d20+3": ["1d20+3 # for perception"],
    "Rolling Stealth (1d20+5)": ["(1d20+5) # Stealth"],
    "I roll 4d6, drop the lowest.": ["4d6kh3"],
    "I roll d8!+1 and pray to every god that I have ever heard of": ["1d8!+1"],
    "(I roll 2d6) Then I wait.": ["2d6"],
    "If that hits, I roll 2d6.": ["2d6"],
    "I roll for 2d6 damage": ["2d6 # damage"],
    "I roll **2d6** (luck)": ["2d6 # luck"],
    "I roll s8 vs 4": ["s8 >= 4"],
    "I roll d4. [roll]d6[/roll]\n/roll d8\nКидаю к10": ["1d4", "1d6", "1d8", "1d10"],
    "I roll [roll]1d20[/roll] for luck": ["1d20"],
    "/roll d6 # I roll d8": ["1d6 # I roll d8"],
}
NOT_ASKED = [
    *["В прошлый раз я бросаю к20", "I roll 2d6 next turn", "А я кидаю 2к6 или нет", "Это не я кидаю к20"],
    *[
        "У меня Чёткость к12.",
        "My sword does 2d6+1.",
        "2к10",
        "Кидаю гранату в зомби, д10",
        "Кидаю мяч к 5 клетке",
    ],
    *[
        "Мне кидать 2к6?",
        "Кидаю 2к6?",
        "Я кидаю 2к6, да?",
        "Do I roll 2d6?",
        "Should I roll d20",
        "I roll 2d6?!",
    ],
    *["Не кидаю 2к6.", "Я не бросаю д20", "I don't roll 2d6", "I'm not rolling d20", "I won't roll d20"],
    *["Петя, кидай 2к6", "Маша кидает к20", "You should roll 2d6", "Roll 2d6, Bram!", "Try rolling d20+5"],
    *["Go left and roll 2d6", "I think you should hide and roll d20", "Just type /roll 2d6 to get dice"],
    *[
        "Кинул 2к6, выпало 7",
        "Кидаю 2к6 = 7",
        "Кидаю 2к6: 7",
        "Кидаю 2к6. Выпало 7.",
        "I rolled 2d6 and got 7",
    ],
    *["I roll 2d6 and get 7", "Результат броска 2d10+8: 7+4+8 = 19", "I roll d20+5 -> 17"],
    *["Если я кидаю 2к6, то шансов мало", "If I roll 2d6, the odds are poor.", "Обычно я кидаю к20"],
    *["Rolling 2d6 is better than d12", "Напиши «кидаю 2к6», и всё", 'Say "I roll 2d6" to ask.'],
    *[
        "I roll my eyes at the d20",
        "See /r/rpg",
        "The [roll] tag is handy",
        "Кидаю кости на стол",
        "I roll down",
    ],
]
REFUSED = [
    *["I roll d6 and double", "I roll 2d6 and take half"],
    *[
        "I roll 1d8 and then double it",
        "I roll 2d6, halved",
        "I roll 1d8. Then I double the result.",
        "/roll 4d6 p",
    ],
    *[
        "Кидаю к8 и удваиваю",
        "Кидаю 2к6 и делю пополам",
        "I roll d20 and add my dex",
        "I roll 2d20 and take the higher",
    ],
    *["[[1d20+@{str}]]", "/roll [[1d20]]"],
    *["[roll]2d[/roll]", "[roll][/roll]", "[roll]d1![/roll]", "[roll]2d6", "/roll", "/roll lots", "/r 4d0"],
    *["кидаю 2к6+сила", "I roll d20 + my dex", "I roll 2d6 or d12", "Кидаю 2к6, нет, 3к6", "Кидаю 2к6 — 7"],
    *["I roll 100000000d6", "Кидаю к20, плюс 3 за ловкость", "I roll d20 for stealth, +5", "I roll 2d6*1.5"],
    *[
        "Кидаю к20 на атаку + к4",
        "I roll d20 and add 5",
        "Кидаю к20 и прибавляю 3",
        "I roll two d6",
        "Кидаю три к6",
    ],
    *[
        "Кидаю 3 кубика к6",
        "Кидаю с преимуществом: к20+5",
        "I roll with advantage d20",
        "Кидаю к20 со штрафом 2",
    ],
]


@pytest.mark.parametrize("text", ASKED)
def test_requests(text):
    assert read(text) == ASKED[text]


@pytest.mark.parametrize("text", NOT_ASKED)
def test_talk_of_dice_is_no_request(text):
    assert read(text) == []


@pytest.mark.parametrize("text", REFUSED)
def test_a_faulty_request_is_refused_aloud(text):
    (request,) = find_requests(text)
    assert request.expression is None and request.refusal and request.refusal_ru != request.refusal


@pytest.mark.parametrize("one", ["[roll]d6[/roll]", "/roll d6\n", "Кидаю к6. "])
def test_too_many_requests_are_refused_aloud(one):
    *rolled, excess = find_requests(one * 500)
    assert [request.expression for request in rolled] == ["1d6"] * MAX_REQUESTS
    assert excess.expression is None and f"{MAX_REQUESTS} rolls" in excess.refusal


def test_too_many_dice_in_a_post_are_refused_aloud():
    assert read("/roll 400d6\n/roll 400d6") == ["400d6", None]


NAMES = {
    "dex": "3",
    "bless": "1d4+1",
    "longbow": "d20+dex+2",
    "длинный меч": "1d20+4,1d8-1",
    "loop": "1+loop",
}


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("/roll Longbow", [("1d20+3+2", "Longbow")]),
        ("I shoot. /roll longbow adv # orc", [("2d20kh1+3+2", "longbow adv orc")]),
        ("I roll d20 + DEX for stealth", [("1d20+3", "for stealth")]),
        ("[roll]d20-bless[/roll]", [("1d20-(1d4+1)", "")]),
        ("/roll d20, dex save # +dex", [("1d20", "dex save +dex")]),
        ("/roll Длинный меч", [("1d20+4", "Длинный меч"), ("1d8-1", "Длинный меч")]),
        ("/roll длинный меч+1 dis", [("2d20kl1+4+1", "длинный меч dis"), ("1d8-1", "длинный меч")]),
        ("/roll loop\n/roll d20+dexterity", [(None, "")] * 2),
    ],
)
def test_named_rolls_and_values(text, rolls):
    assert [(one.expression, one.comment) for one in find_requests(text, NAMES)] == rolls


@pytest.mark.parametrize(
    "text", ["/gmroll 1d20", "I peek. /gr 1d20+7 # secret", "/blindroll d6", "/тайно к6"]
)
def test_a_secret_roll_is_never_an_open_one(text):
    (request,) = find_requests(text)
    assert request.secret and request.expression


def test_dice_that_nobody_asked_for_are_noticed():
    text = "I wake. **Init:** 1d20+3\nУрон 2к6. I roll d8.\n/roll d4\nЯ иду к5, a d12 = 7"
    assert [(one.expression, one.comment) for one in find_mentions(text)] == [("1d20+3", "Init"), ("2d6", "")]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Str: 4d6b3!", ["4d6kh3"]),
        ("Vigor: s8", ["s8"]),
        ("Pool: 5d10>=8", ["5d10cs>=8"]),
        ("Init: d20+dex", ["1d20+3"]),
        ("d20+luck", []),
    ],
)
def test_a_mention_is_offered_whole_or_not_at_all(text, offered):
    assert [one.expression for one in find_mentions(text, NAMES)] == offered


def test_a_reader_of_orders_is_spared_the_dice():
    text = "пас на 5 [roll]2к6[/roll], 2d10+8: 7+4+8 = 19 бегу /r d20+1 # на 7"
    assert len(without_dice(text)) == len(text)
    assert without_dice(text).split() == ["пас", "на", "5", ",", "бегу"]


PIECES = [
    "[roll]",
    "[/roll]",
    "[dice=",
    "]",
    "/roll ",
    "I roll ",
    "кидаю ",
    "d6",
    "2к6",
    "+1",
    " и ",
    "!",
    "?",
]


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, "\n", " ", "(", ")", ", "]) | st.text(max_size=3), max_size=12))
def test_any_post_gives_rolls_or_refusals(pieces):
    for request in find_requests("".join(pieces)):
        assert bool(request.refusal) == (request.expression is None)
        assert request.refusal or str(parse_canonical(request.expression)) == request.expression


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Тайно кидаю к20", "secret"),
        ("I secretly roll d20+2.", "secret"),
        ("In private: [roll]d20[/roll]", "secret"),
        ("/w gm [[1d20]]", "secret"),
        ("I roll 1d8 and reroll ones", "change the result"),
        ("Кидаю 2к6 и перебрасываю единицы", "change the result"),
        ("I roll 2d4 and then halve it", "change the result"),
    ],
)
def test_words_around_a_roll_that_would_make_it_another_are_refused(text, why):
    (request,) = find_requests(text)
    assert request.expression is None and why in request.refusal


@pytest.mark.parametrize("text", ["I secretly pocket the key and roll d20.", "Тайно ухожу.\n/roll d20"])
def test_a_characters_own_secrecy_is_not_the_rolls(text):
    assert [request.expression for request in find_requests(text)] == ["1d20"]
