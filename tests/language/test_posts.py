"""Labelled posts. A sure reading is never wrong; a person sees a likely one, so it is held to a rate."""

from collections import Counter
from pathlib import Path

import pytest

from pbp.referee.tools.order_check import check_with_demo_cast
from tests.language.score import as_labelled, judge, load, sure_share
from tests.language.tables import READERS, outcome
from tests.shared import SHARED, needs_shared

POSTS = Path(__file__).with_name("posts")
AUTHORS = [("streetball", "Ваня"), ("war", "Пабло")]
LEAST_RIGHT = {"prose": 0.87, "kinds": 0.8, "hard": 0.75, "traps": 0.65, "misleading": 0.43}
"""These files are written to be hard, and ask for a question wherever a reading could be doubted."""


def verdicts(game, path):
    return [(judge(game, post)[0], post["text"]) for post in load(path)]


@needs_shared
@pytest.mark.parametrize("game", READERS)
def test_every_sample_is_read_right(game):
    found = verdicts(game, SHARED / "orders" / f"{game}.jsonl")
    assert [fault for fault in found if fault[0] != "right"] == []


@needs_shared
@pytest.mark.parametrize("game", READERS)
def test_every_sample_is_read_right_among_the_demos_aliases_and_weapons(game):
    for post in load(SHARED / "orders" / f"{game}.jsonl"):
        read = outcome(check_with_demo_cast(game, post["author"], post["text"]).reading)
        assert post["expect"] in (read, as_labelled(read)), post["text"]


@pytest.mark.parametrize("game", READERS)
def test_everyday_posts(game):
    found = verdicts(game, POSTS / f"{game}.jsonl")
    assert [text for verdict, text in found if verdict == "wrong and sure"] == []
    counts = Counter(verdict for verdict, _ in found)
    assert counts["right"] >= 0.97 * len(found)
    assert max(counts["wrong but likely"], counts["missed"]) <= 0.007 * len(found)


@pytest.mark.parametrize("game", READERS)
@pytest.mark.parametrize("name", LEAST_RIGHT)
def test_posts_written_to_mislead_are_never_sure_and_wrong(game, name):
    found = verdicts(game, POSTS / f"{game}-{name}.txt")
    assert [text for verdict, text in found if verdict == "wrong and sure"] == []
    assert Counter(verdict for verdict, _ in found)["right"] >= LEAST_RIGHT[name] * len(found)


@pytest.mark.parametrize("game", READERS)
def test_most_short_or_marked_orders_are_sure(game):
    assert sure_share(game, load(POSTS / f"{game}.jsonl")) >= 0.83


@pytest.mark.parametrize(("game", "who"), AUTHORS)
def test_small_talk_in_the_words_of_the_game_is_never_sure_and_seldom_likely(game, who):
    remarks = (POSTS / "small-talk.txt").read_text(encoding="utf-8").splitlines()
    orders = {remark: reading for remark in remarks if (reading := READERS[game](remark, who)).order}
    assert [remark for remark, reading in orders.items() if reading.sure] == []
    assert len(orders) <= 0.05 * len(remarks)


@pytest.mark.parametrize("game", READERS)
def test_a_withdrawal_is_a_question(game):
    posts = (POSTS / "withdrawals.txt").read_text(encoding="utf-8").splitlines()
    assert [post for post in posts if READERS[game](post).status != "unclear"] == []


@needs_shared
@pytest.mark.parametrize(("game", "who"), AUTHORS)
@pytest.mark.parametrize("joined", [1, 8])
def test_real_talk_is_seldom_taken_for_anything(game, who, joined):
    texts = [path.read_text(encoding="utf-8") for path in sorted((SHARED / "chatter").glob("*.txt"))]
    lines = [line for text in texts for line in text.splitlines()]
    posts = [" ".join(lines[start : start + joined]) for start in range(0, len(lines), joined)]
    readings = [READERS[game](post, who) for post in posts]
    assert sum(bool(one.order) and one.sure for one in readings) <= len(posts) / 2000
    assert sum(bool(one.order) and not one.sure for one in readings) <= len(posts) / 400
    assert sum(one.status == "unclear" for one in readings) <= 0.03 * len(posts)
