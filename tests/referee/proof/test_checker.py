"""The checker page in real Chromium, held to `verify` by the same threads and forgeries."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from pbp.errors import PbpError
from pbp.forum.paste import write_post
from pbp.referee.drafts import roll_answers
from pbp.referee.gm import roll_for, rulings
from pbp.referee.proof import checker_of, checker_page, verify
from pbp.referee.proof.block import BlockReader
from pbp.render.library import BUILT_IN
from tests.command import pbp
from tests.desk.chromium import browser, page  # noqa: F401
from tests.referee.proof.demos import GAMES, demo_text, posts_in
from tests.referee.turns.test_beacon import game, relay  # noqa: F401

STORED = sorted((Path(__file__).parents[2] / "stored" / "format-1").glob("*.txt"))
THREADS = {
    **{f"{name} demo": lambda name=name: demo_text(name, "en") for name in GAMES},
    **{f"{path.stem} in format 1": lambda path=path: path.read_text("utf-8") for path in STORED},
}


class Checker:
    def __init__(self, tab, path):
        self.tab, self.path = tab, path
        self.open()

    def open(self, language="en"):
        self.path.write_text(checker_page(language), "utf-8")
        self.tab.goto(self.path.as_uri())

    def check(self, text, commitment=""):
        # `fill` types a long text very slowly.
        self.tab.locator("[name=thread]").evaluate("(box, text) => box.value = text", text)
        self.tab.fill("[name=commitment]", commitment)
        self.tab.locator("form button").click()
        verdict = self.tab.locator(".verdict")
        return verdict.get_attribute("class").split()[1], verdict.inner_text()


@pytest.fixture
def checker(page, tmp_path):  # noqa: F811
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    yield Checker(page, tmp_path / "checker.html")
    assert [url for url in asked if not url.startswith("file:")] == []


def holds(verdict):
    return "holds", f"The dice are honest. Turns checked: {verdict.turns}; dice: {verdict.dice}."


def changed(text, pattern, nth=0):
    """The thread with one character changed, and the turn of the block that it is in or above."""
    at = list(re.finditer(pattern, text))[nth].start(1)
    end = text.index("\nseal: ", at)
    turn = re.findall(r"pbp proof \d: game \w+, \w+ (\d+)", text[:end])[-1]
    return text[:at] + "12"[text[at] == "1"] + text[at + 1 :], turn


@pytest.mark.parametrize("name", THREADS)
def test_the_page_and_verify_agree_on_each_thread_and_each_forgery(checker, name):
    text = THREADS[name]()
    assert checker.check(text) == holds(*verify(posts_in(text)))
    forgeries = [
        (r"secret: (\w)", 0),
        (r"secret: (\w)", -1),
        (r"seeds: (\S)", 0),
        (r"\bd\d+=(\d)", 0),
        (r"\bd\d+=(\d)", -1),
    ]
    for pattern, nth in [one for one in forgeries if re.search(one[0], text)]:
        forged, turn = changed(text, pattern, nth)
        with pytest.raises(PbpError, match=f"Turn {turn}"):
            verify(posts_in(forged))
        outcome, said = checker.check(forged)
        assert (outcome, f"turn {turn}" in said.lower()) == ("fails", True), said


def test_a_die_forged_under_a_new_seal_is_told_in_either_language(checker):
    text = demo_text("streetball", "en")
    opening, first = [block for post in posts_in(text) for block in BlockReader().read(post.text)][:2]
    label, faces = next(iter(first.dice.items()))
    face = re.search(r"=(\d+)", faces)[1]
    forged = replace(first, dice={**first.dice, label: faces.replace(f"={face}", "=99", 1)}).sealed(
        opening.seal
    )
    text = text.replace(f"{label}: {faces}", f"{label}: {forged.dice[label]}", 1).replace(
        first.seal, forged.seal
    )
    told = f"a die was altered: the post shows 99, the true roll is {face}"
    assert checker.check(text) == ("fails", f"In turn 1 {told} ({label}).")
    with pytest.raises(PbpError, match=told):
        verify(posts_in(text))
    checker.tab.get_by_role("button", name="Русский").click()
    assert "подменён бросок. В посте 99" in checker.tab.inner_text(".verdict")


def test_a_number_changed_in_the_readable_text_fails(checker):
    forged, turn = changed(demo_text("war", "en"), r"Rolled (\d)", 5)
    assert checker.check(forged)[1].startswith(f"Turn {turn}: a number in the post's text was changed")


def test_a_seed_that_nobody_posted_is_a_doubt_for_both(checker):
    text = (
        demo_text("streetball", "en")
        .replace("seed: rain on", "seed: snow on")
        .replace("eed: Rain on", "eed: Snow on")
    )
    assert "nobody's last seed" in " ".join(verify(posts_in(text))[0].warnings)
    assert checker.check(text)[0] == "doubtful"
    assert "Turn 1 lists the seed “rain on tuesday”" in checker.tab.inner_text(".report > ul")


def test_a_players_slips_are_named(checker):
    text = demo_text("streetball", "en")
    second, third = (text.index(f", turn {turn}, summary") for turn in (2, 3))
    assert "no proof" in checker.check("<img src=x onerror=alert(1)>")[1]
    assert "opening post is not in this text" in checker.check(text[second:])[1]
    assert (
        "Turn 2: its proof is missing"
        in checker.check(text[:second] + text[third:].partition("[/code]")[2])[1]
    )
    assert checker.check(text + text[third - 30 :].replace("d6=", "d6=1", 1))[0] == "doubtful"
    assert "another commitment" in checker.check(text, "0" * 16)[1]
    assert checker.check(text + text, re.search(r"commitment: (\w+)", text)[1].upper())[0] == "holds"


def test_long_posts_an_erratum_and_a_quote_pass_as_copied_and_as_saved(checker, new_club, tmp_path):
    club = new_club(game="war", language="ru", forum={"max_length": 1000})
    club.forum.page_size = 99
    club.begin().say("Ваня", "Удачи! Зерно: Ёжик в тумане")
    club.play()
    club.say("Маша", f"[quote]{club.forum.posts[-1].text}[/quote] Ого.")
    club.act(rulings.correct, "Ваня", "prone", reason="misread")
    club.paste()
    verdict = club.play().verify()
    assert any("\ncontinued" in post.text for post in club.forum.posts)
    forum = checker.tab.context.new_page()
    forum.goto(club.forum.thread_url)
    assert checker.check(forum.inner_text("body")) == holds(verdict)
    (tmp_path / "page.html").write_text(forum.content(), "utf-8")
    checker.tab.set_input_files("[name=pages]", tmp_path / "page.html")
    assert checker.check("") == holds(verdict)


def test_another_page_can_carry_it_with_the_proofs_alone(checker):
    posts = posts_in(demo_text("war", "en"))
    proofs = "\n".join(block.pieces(10**6)[0] for post in posts for block in BlockReader().read(post.text))
    checker.path.write_text(f"<meta charset=utf-8><title>Saga</title>{checker_of(proofs, 'en')}", "utf-8")
    checker.tab.reload()
    assert ("holds", checker.tab.inner_text(".verdict")) == holds(*verify(posts))
    assert checker.tab.title() == "Saga"


def test_both_languages_have_the_same_phrases():
    english, russian = (
        tomllib.loads((BUILT_IN / one / "checker.toml").read_text("utf-8")) for one in ("en", "ru")
    )
    assert {key: sorted(re.findall(r"\{\w+\}", text)) for key, text in english.items()} == {
        key: sorted(re.findall(r"\{\w+\}", text)) for key, text in russian.items()
    }


def test_early_answers_and_secret_rolls_are_checked_by_both(checker, new_club):
    club = new_club(game="freeform", options={"turns": 2}).begin().play()
    club.say("Ваня", "/roll 1d20+2 >= 10 # axe\n/gmroll 1d100")
    club.run()
    answer = club.draft.block
    club.paste()
    assert checker.check(thread_of(club)) == holds(club.verify())
    assert "once its summary is out" in checker.tab.inner_text(".report")
    verdict, text = club.play().verify(), thread_of(club)
    assert (checker.check(text), verdict.accounts_of, "opens: " in text) == (holds(verdict), {}, True)

    resealed = replace(answer, dice={"Ваня roll 1": "d20=21"}, text="").sealed("")
    forgeries = {
        "early answer to": re.sub(
            r"(?s)pbp proof [^\n]*, rolls 2,.*?\nseal: [^\n]*", resealed.pieces(999)[0], text
        ),
        "not what was sealed": text.replace("/ d100=", "/ d100=1"),
    }
    for told, forged in forgeries.items():
        assert told in checker.check(forged)[1]
        with pytest.raises(PbpError, match=told):
            verify(posts_in(forged))


@pytest.mark.parametrize("serial", [1, 3], ids=["another roll's", "one that is not due"])
def test_a_secret_roll_from_a_secret_of_the_gms_choice_fails_in_both(checker, new_club, monkeypatch, serial):
    club = new_club(game="freeform", options={"turns": 1}).begin()
    club.act(roll_for, "gm", "d20", secret=True)
    monkeypatch.setattr(roll_answers, "with_serial", lambda table, roll: replace(roll, serial=serial))
    club.act(roll_for, "gm", "d20", secret=True)
    text = thread_of(club.play())
    assert "turn 1 GM secret 2" in checker.check(text)[1]
    with pytest.raises(PbpError, match="not rolled from the promised secret"):
        verify(posts_in(text))


def thread_of(club):
    return "\n".join(write_post(post.author, post.time, post.text) for post in club.forum.posts)


def test_the_command_saves_it_and_overwrites_nothing(tmp_path):
    pbp("checker", "--lang", "ru", cwd=tmp_path)
    assert (tmp_path / "checker.html").read_text("utf-8") == checker_page("ru")
    assert "already exists" in pbp("checker", cwd=tmp_path, code=1).stderr


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_opening_post_links_to_it(new_club, language):
    club = new_club(checker="https://example.org/2027/checker.html", language=language).begin()
    assert "https://example.org/2027/checker.html" in club.forum.posts[-1].text
    assert club.play().verify().turns == 1


def test_the_beacon_enters_the_pages_key(checker, game):  # noqa: F811
    verdict = game.play().verify()
    assert (verdict.beacon_turns, checker.check(thread_of(game))) == (1, holds(verdict))


def test_a_swapped_role_fails_and_sealed_turns_are_named(checker):
    text = demo_text("mafia", "en")
    assert checker.check(text)[0] == "holds"
    assert "once the game is over: 1, 3" in checker.tab.inner_text(".report")
    forged = re.sub(r"(role \w+: [0-9a-f]{32}) townie", r"\1 cop", text, count=1)
    assert "is not what was sealed" in checker.check(forged)[1]
    with pytest.raises(PbpError, match="not what was sealed"):
        verify(posts_in(forged))
