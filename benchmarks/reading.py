"""How long a long post takes to read, once the dictionaries are loaded."""

import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from random import Random

from pbp.games.streetball import reading as streetball
from pbp.games.war import reading as war
from pbp.language.lexicon.analyzer import analyzer
from pbp.language.people import Person
from pbp.language.reading import Cast
from pbp.language.text import live_words

LENGTH = 20_000
LIMIT_MS = 100
RUNS = 7
CAST = Cast(tuple(Person(name, name) for name in ("Ваня", "Маша", "немец 1", "немец 2")))
GAMES: list[Callable[[str], object]] = [
    lambda text: streetball.read(text, "Ваня", CAST, "Маша"),
    lambda text: war.read(text, "Ваня", CAST, foes=frozenset({"немец 1", "немец 2"}), landmarks=()),
]
STORY = (
    "Ваня вытер пот со лба и посмотрел на Машу. Солнце стояло высоко, где-то во дворе лаяла собака. "
    "Он вспомнил, как отец учил его бросать мяч и стрелять по банкам. — Ну, держись! — крикнул он. "
)
ENGLISH = (
    "Vanya wiped his brow and looked at Masha. The sun was high, and he thought of the shot he had missed. "
)
ORDERS = "Бегу на 7 и пасую Маше, стреляю в немца 1. "


def prose(words: Iterator[str], length: int, whim: Random) -> str:
    """Sentences of words that the reader has not met, so that no cache helps."""
    sentences: list[str] = []
    while length > 0:
        clauses = [" ".join(islice(words, whim.randint(2, 6))) for _ in range(whim.randint(1, 3))]
        sentences.append(", ".join(clauses).capitalize() + ". ")
        length -= len(sentences[-1])
    return "".join(sentences)


def posts() -> dict[str, Callable[[int], str]]:
    whim = Random(1)
    known = analyzer().dictionary.words
    starts = [first + second + whim.choice("лнрст") for first in "бвгдзклмнпрстх" for second in "аеиоур"]
    real = [word for start in starts for word in islice(known.iterkeys(start), 0, 12_000, 6)]
    whim.shuffle(real)
    fresh = cycle(real)
    named = (whim.choice(("Ваня", "Машу", "немца")) if whim.random() < 0.07 else word for word in fresh)
    made_up = iter(lambda: "".join(whim.choices("абвгдеиклмнопрстуя", k=whim.randint(3, 9))), "")
    return {
        "a Russian story": lambda length: STORY * (length // len(STORY)),
        "an English story": lambda length: ENGLISH * (length // len(ENGLISH)),
        "distinct real words": lambda length: prose(fresh, length, whim),
        "distinct real words, and a name in every other sentence": lambda length: prose(named, length, whim),
        "distinct made-up words": lambda length: prose(made_up, length, whim),
        "nothing but orders": lambda length: ORDERS * (length // len(ORDERS)),
    }


def milliseconds(write: Callable[[int], str]) -> tuple[float, float]:
    """The slower game's best time at the length and at four times it, each run on a post written afresh."""
    best = []
    for read in GAMES:
        times: dict[int, list[float]] = {LENGTH: [], 4 * LENGTH: []}
        for length in [*times] * RUNS:
            text = write(length)
            start = time.process_time()
            read(live_words(text))
            times[length].append((time.process_time() - start) * 1000)
        best.append((min(times[LENGTH]), min(times[4 * LENGTH])))
    return max(best)


def rows() -> list[tuple[str, str, str, bool]]:
    """Work, measured, target, and whether it is met."""
    for read in GAMES:
        read(STORY + ORDERS + "mvoe")
        read(ENGLISH)
    table = []
    for kind, write in posts().items():
        once, longer = milliseconds(write)
        measured = f"{once:.0f} ms; {longer / once:.1f}x that at 4x the length"
        met = once < LIMIT_MS and longer < 5.5 * once
        table.append(
            (f"Reading a {LENGTH:,}-character post: {kind}", measured, f"{LIMIT_MS} ms, linear", met)
        )
    return table
