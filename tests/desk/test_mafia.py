"""A host's day and night at the desk."""

from tests.club import GM
from tests.desk.visitor import Visitor
from tests.games.mafia.test_referee import NAMES, having, sent_to, town  # noqa: F401


def test_every_role_is_sent_with_one_click_and_once(new_club):
    club = new_club(game="mafia", login=True, players=[{"name": name, "account": name} for name in NAMES])
    for name in NAMES:
        club.forum.add(name, "I am in.")
    club.begin().play()
    tab = Visitor(club.folder, club.clock).open("turn").follow("Go to the draft")
    for _click in range(2):
        assert tab.submit("send_all").error == ""
    assert [sum("Your role" in text for text in sent_to(club, name)) for name in NAMES] == [1] * len(NAMES)
    assert not any("Your role" in post.text for post in club.public_posts() if post.author == GM)


def test_a_day_shows_its_count_and_bold_votes_and_folds_the_talk(town):  # noqa: F811
    for text in ("Hm.", "Well.", "Quiet here.", "Fine. [b]Vote: Wren[/b]"):
        town.say("Odalric", text)
    town.run()
    page = Visitor(town.folder, town.clock).open("turn")
    assert "Wren (1): Odalric" in page.texts(".count-so-far")[0]
    assert page.texts(".talk .words") == ["Hm.", "Well."]
    assert page.texts(".posts > .post .words") == ["Quiet here.", "Fine. Vote: Wren"]
    assert page.texts(".words b") == ["Vote:", "Wren"]
    assert "Set aside" not in page.text


def test_history_shows_the_host_a_nights_sealed_orders(town):  # noqa: F811
    town.close()
    town.run()
    (cop,), (doctor,) = having(town, "cop"), having(town, "doctor")
    town.whisper(cop, f"investigate {doctor}", "town")
    town.close()
    town.run()
    assert Visitor(town.folder, town.clock).open("history").texts("#turn-3 .order")[0].endswith(doctor)
