import re

import lxml.html
import pytest

from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.proof.block import find_markers
from pbp.referee.status.story import story_html, story_name
from tests.club import GM, Club


def story(club):
    return lxml.html.fromstring(club.look(story_html))


def told(page):
    """What is read with nothing unfolded."""
    for fold in page.cssselect("details.proof, #checker"):
        fold.drop_tree()
    return page.cssselect("main")[0].text_content()


def test_the_gms_own_posts_stand_among_the_players(club):
    club.say(GM, "A dog runs onto the court.")
    club.say("Ваня", "I shoo it away. [spoiler]It bites.[/spoiler]\nOrder: move 2\nseed: rain")
    club.say("stranger", "Buy sneakers!")
    club.say(GM, "The dog leaves.")
    club.play()
    club.say(GM, "To be continued.")
    club.run()
    voices = [
        (one.classes.pop(), one.text_content()) for one in story(club).cssselect("article.gm, article.player")
    ]
    assert [voice for voice, _ in voices] == ["gm", "gm", "player", "gm", "gm"]
    assert "dog runs" in voices[1][1] and "It bites." in voices[2][1] and "To be continued" in voices[4][1]
    assert not re.search(r"seed: rain|sneakers|\[/?spoiler", told(story(club)))


def test_a_request_for_dice_reads_as_an_aside(club):
    club.say("Ваня", "I climb. [roll]s8 # the wall[/roll] Then I look.\n/roll d20+1")
    assert "I climb. (s8: the wall) Then I look." in (text := told(story(club.play())))
    assert "(d20+1)" in text and "/roll" not in text


def test_a_corrected_summary_is_marked_and_its_correction_follows(club):
    club.say("Ваня", "Order: move 2")
    club.play()
    club.say("Маша", "A word before the erratum.")
    club.act(rulings.correct, "Ваня", "move 3", "misread")
    club.paste()
    (corrected,) = story(club).cssselect("article.corrected")
    assert "corrected afterwards" in corrected.text_content() and "move to 2" in corrected.text_content()
    assert "Erratum" in corrected.getnext().text_content()


def by_pastes(folder, engine, prose, **settings):
    club = Club(folder / "game", None, **settings, forum={"engine": engine})
    club.act(posting.approve)
    club.act(rulings.set_prose, prose)
    club.act(timing.close_now)
    club.act(posting.approve)
    return club


@pytest.mark.parametrize("engine", ["phpbb", "machina", "xenforo2", "discourse", "dmam", "invision"])
def test_nothing_that_only_ran_the_game_is_left_and_the_proofs_are_folded(tmp_path, engine):
    page = story(by_pastes(tmp_path, engine, "At 21:00 UTC [b]the sun[/b] sets."))
    proofs = [one.text for one in page.cssselect("details.proof pre")]
    assert len(proofs) == 2 and page.cssselect("#checker textarea")[0].text == "\n".join(proofs)
    text = told(page)
    assert "the sun sets" in text and "wins the jump" in text and "Score:" in text
    assert not re.search(r"(?i)deadline|how to|pbp|proof|\[/?[a-z]", text) and not find_markers(text)


def test_what_the_forum_hid_stays_out_and_stray_tags_go(tmp_path):
    club = by_pastes(
        tmp_path, "dmam", "Open.[hr][private=Ваня]A secret.[/private] [color=red]Red[/color] [1]"
    )
    assert "Open. Red [1]" in told(story(club)) and "A secret" not in club.look(story_html)


@pytest.mark.parametrize(("title", "name"), [("", "Streetball"), ('Кубок: "двор" 1/2...', "Кубок двор 1 2")])
def test_the_file_is_named_after_the_game(tmp_path, title, name):
    assert Club(tmp_path / "game", None, title=title).look(story_name) == f"{name}.html"
