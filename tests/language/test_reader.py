"""What a reading holds besides the order, the GM's own words, and any text at all."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.errors import PbpError
from pbp.games.streetball import orders as streetball_orders
from pbp.games.streetball import reading as streetball
from pbp.language.lexicon.data import phrases, table
from pbp.language.lexicon.vocabulary import Vocabulary
from pbp.language.orders.reader import MAX_CHARACTERS
from pbp.language.text.tokens import scan
from pbp.messages import Audience
from tests.language.score import load
from tests.language.tables import (
    ENEMIES,
    READERS,
    SQUAD,
    TEAMMATES,
    cast_of,
    outcome,
    read_streetball,
    read_war,
)

ROOT = Path(__file__).parents[2]
WORDING = {
    language: tomllib.loads((ROOT / "templates" / language / "reader.toml").read_text(encoding="utf-8"))[
        "problems"
    ]
    for language in ("en", "ru")
}


@pytest.mark.parametrize(
    "text",
    [
        "Веду\u00a0на\u00a06, пас\u202fМаше",
        "Ве\u00adду на 6, па\u200bс Ма\ufeffше",
        "Beдy нa 6, пac Maшe",
        "Веду Ha 6, пас Маше",
        "Веду\u0301 на 6,\r\nпас Маше",
        "ВЕДУ НА 6 — ПАС МАШЕ",
    ],
)
def test_invisible_characters_and_mixed_alphabets_read_as_clean_text(text):
    assert outcome(read_streetball(text)) == "move 6, pass Маша"


@pytest.mark.parametrize("minus", "-−–")
def test_any_dash_is_a_minus(minus):
    assert outcome(read_war(f"I run to {minus}15")) == "run to -15"


def test_a_deliberate_hold_differs_from_no_order():
    assert (read_streetball("Стою на месте").order, read_streetball("Всем привет").status) == ("hold", "none")


def test_a_real_word_is_never_taken_for_a_typo():
    assert outcome(read_streetball("blcok 5")) == "block 5"
    assert outcome(read_streetball("clock 5")) != "block 5"
    assert outcome(read_streetball("бинт на 5")) != "feint 5"


def test_spans_cover_the_words_that_counted():
    text = "Ваня зевнул. Бегу на 7, а потом перехват. Всем удачи!"
    assert [text[start:end] for start, end in read_streetball(text).spans] == ["Бегу на 7", "перехват"]


@pytest.mark.parametrize("text", ["Заявка: перехват", "**Order:** intercept", "[order]intercept[/order]"])
def test_a_mark_is_reported(text):
    assert (read_streetball(text).marked, read_streetball("перехват").marked) == (True, False)


@pytest.mark.parametrize(
    ("text", "code", "quote", "readings"),
    [
        (
            "Бегу на 7 или на 8, перехват",
            "alternatives",
            "Бегу на 7 или на 8",
            ("move 7, intercept", "move 8, intercept"),
        ),
        ("Веду на 7, бросаю", "shot_or_pass", "бросаю", ("move 7, shoot", "move 7, pass Маша")),
        ("Веду на 7, пас Пете", "not_teammate", "пас Пете", ("move 7, pass Маша",)),
        ("Бегу на 7, колдую", "not_understood", "колдую", ("move 7",)),
        ("I'll start on 2 or 3.", "alternatives", "start on 2 or 3", ("start 2", "start 3")),
        ("run to 9, and maybe intercept", "alternatives", "intercept", ("move 9, intercept", "move 9")),
    ],
)
def test_a_problem_quotes_the_words_and_offers_whole_orders(text, code, quote, readings):
    problem = read_streetball(text).problems[0]
    assert (problem.code, problem.quote, problem.readings) == (code, quote, readings)


@pytest.mark.parametrize(
    "text", ["Пас или бросок", "Бегу на 7 или на 8", "пас Пете. Да, именно так, я решил твёрдо: пас Пете"]
)
def test_a_problem_is_given_once(text):
    assert len(read_streetball(text).problems) == 1


def test_the_gm_adds_words_in_any_form():
    cast = cast_of("Ваня", "Маша", vocabulary=(("Move", ("телепортировать", "warp")), ("hoop", ("ведро",))))
    for text in ("Телепортирую на 7, бросаю в ведро", "Vanya warps to 7 and shoots"):
        assert outcome(streetball.read(text, "Ваня", cast, "Маша")) == "move 7, shoot"


def test_an_unknown_concept_names_the_nearest():
    with pytest.raises(PbpError, match=r'no concept "intersept"\. Did you mean "intercept"') as caught:
        streetball.read("move 7", "Ваня", cast_of("Ваня", vocabulary=(("intersept", ("цап",)),)), None)
    assert "intercept" in caught.value.worded(Audience("ru"))


def test_landmarks_and_the_gms_weapons():
    landmarks = ("старая мельница", "колодец", "town hall")
    assert outcome(read_war("Бегу к старой мельнице", landmarks=landmarks)) == "run to старая мельница"
    assert outcome(read_war("Ползу к мельнице", landmarks=landmarks)) == "walk to старая мельница"
    assert outcome(read_war("К колодцу!", landmarks=landmarks)) == "run to колодец"
    assert outcome(read_war("I dash for the town hall", landmarks=landmarks)) == "sprint to town hall"
    assert outcome(read_war("Атакую зомби макуауитлем", weapons={"макуауитль": "melee"})) == "melee зомби"


def test_input_past_the_limits_is_a_question():
    assert read_streetball("а " * MAX_CHARACTERS).problems[0].code == "too_long"
    assert read_streetball("Бегу на 7. " * 400).problems[0].code == "too_many"


@pytest.mark.parametrize("article", ["a", "the", "my"])
def test_a_run_of_articles_is_not_read_again_from_each_one(article):
    class Watched(list):
        furthest = 0

        def __getitem__(self, place):
            self.furthest = max(self.furthest, place if isinstance(place, int) else place.stop)
            return super().__getitem__(place)

    tokens = Watched(scan("go to " + f"{article} " * 500))
    words = Vocabulary("pbp.games.streetball", ())
    assert all(words.find(tokens, start) for start in range(3))
    assert tokens.furthest < 12


def test_both_languages_word_the_same_problems():
    assert WORDING["en"].keys() == WORDING["ru"].keys()


def check(game, text, who):
    reading = READERS[game](text, who)
    assert (reading.order is not None, bool(reading.problems)) == (
        reading.status == "ok",
        reading.status == "unclear",
    )
    assert {problem.code for problem in reading.problems} <= WORDING["en"].keys()
    for order in filter(
        None, [reading.order, *(each for problem in reading.problems for each in problem.readings)]
    ):
        if game == "streetball":
            assert str(streetball_orders.parse(order, TEAMMATES)) == order
            assert READERS[game](order, who).order == order
        else:
            assert all(WAR_PART.fullmatch(part) for part in order.split(", ")), (text, order)


FIGHTER = "|".join((*SQUAD, *ENEMIES))
WAR_PART = re.compile(
    rf"standing|sitting|prone|cover|reload|wait|(melee|shoot|grenade) ({FIGHTER})|heal ({FIGHTER})( by \d+)?"
    rf"|(walk|run|sprint|ride|fly)( forward| away( from ({FIGHTER}))?| to [\w -]+)?"
)
AUTHORS = {"streetball": list(TEAMMATES), "war": [*SQUAD, *ENEMIES]}


@pytest.mark.parametrize("game", READERS)
def test_any_jumble_of_known_words_gives_a_sound_reading(game):
    whim = Random(3)
    package = f"pbp.games.{game}"
    titles = ("links", "fixed", "grammar", "things", "everyday", "manner", "deeds")
    concepts = [list(phrases(package, listed)) for title in titles for _, listed in table(package, title)]
    posts = load(Path(__file__).with_name("posts") / f"{game}-hard.txt")
    typed = [word for post in posts for word in re.findall(r"\w+|[^\w ]", post["text"])]
    for _ in range(3000):
        words = [
            whim.choice(typed) if whim.random() < 0.75 else whim.choice(whim.choice(concepts)).lstrip("=@")
            for _ in range(whim.randint(1, 12))
        ]
        check(game, " ".join(words), whim.choice(AUTHORS[game]))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(list(READERS)), st.text(max_size=60), st.sampled_from(["", "бегу на ", "shoot "]))
def test_any_text_gives_a_sound_reading(game, text, lead):
    check(game, lead + text, AUTHORS[game][0])


@pytest.mark.parametrize("language", WORDING)
def test_no_other_problem_takes_the_code_of_one_of_the_readers(language):
    others = [path for path in (ROOT / "templates" / language).rglob("*.toml") if path.name != "reader.toml"]
    taken = {code for path in others for code in tomllib.loads(path.read_text("utf-8")).get("problems", {})}
    assert taken & set(WORDING[language]) == set()


@pytest.mark.parametrize("piece", ["7, ", "Ваня на 7 шкафом шкаф. ", "бегу на 7 или на 8, перехват, "])
def test_dozens_of_doubtful_parts_are_one_question(piece):
    assert read_streetball(piece * 60).status == "unclear"
