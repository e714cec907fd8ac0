from pathlib import Path

from tests.desk.visitor import Visitor


def test_dice_are_rolled_and_their_odds_shown(tmp_path):
    page = Visitor(tmp_path).open("/tools")
    assert 2 <= int(page.submit("dice", "Roll", dice="2d6").texts(".outcome strong")[0]) <= 12
    assert "Chance of success: 41.67%" in page.submit("dice", "Show the odds", dice="2d6 >= 8").text
    assert page.submit("dice", "Roll", dice="4d0").error


def test_a_post_is_checked_in_a_game_or_with_the_demos_cast(desk):
    page = desk.open("/tools")
    assert page.submit("check", who="Маша", text="бегу на 4").texts(".order") == ["move to 4"]
    assert page.submit("check", game="war", who="Пабло", text="reload").texts(".order") == ["reloads"]


def test_a_thread_is_verified_and_a_file_name_is_no_address(desk, club):
    page = desk.open("/tools")
    assert "OK: 1 turn and" in page.submit("verify", "Verify", address=club.forum.thread_url).text
    assert page.submit("verify", "Show what pbp sees", text="Ваня: hi").texts(".outcome .words")
    assert "starts with https://" in page.submit("verify", address=str(club.folder / "config.toml")).error


def test_rule_cases_are_played(tmp_path):
    cases = (Path(__file__).parents[1] / "games" / "war" / "cases.toml").read_bytes()
    page = Visitor(tmp_path).open("/tools").submit("try", files={"cases": ("cases.toml", cases)})
    assert set(page.texts(".outcome .pill")) == {"holds"}


def test_the_checker_page_is_offered(tmp_path):
    visitor = Visitor(tmp_path)
    assert "Download the dice checker" in visitor.open("/tools").text
    assert "What this page does not check" in visitor.client.get("/checker.html").text


def test_votes_are_counted_and_a_mistake_is_shown_at_its_field(desk, club):
    club.say("ivan", "[b]Vote: mash[/b]\n[x] Plan Lantern")
    club.say("leon", "[b]Vote: inkpot[/b]")
    page, address = desk.open("/tools"), club.forum.thread_url
    counted = page.submit("votes", "Count the votes", address=address, players="ivan\nmasha\nleon")
    assert "masha (1): ivan (“mash”)" in counted.texts(".outcome .preview")[0]
    assert "Vote: inkpot" in counted.texts(".outcome .warning")[0]
    assert "Plan Lantern (1): ivan" in page.submit("votes", "Tally a quest's plans", address=address).text
    assert "at least two" in page.submit("votes", "Count the votes", address=address).texts(".wrong")[0]


def test_the_dice_box_takes_a_players_request_and_says_how_it_was_understood(tmp_path):
    page = Visitor(tmp_path).open("/tools")
    assert 3 <= int(page.submit("dice", "Roll", dice="/roll 2d6+1").texts(".outcome strong")[0]) <= 13
    assert "10 or more" in page.submit("dice", "Show the odds", dice="2d10>=10").texts(".outcome p")[0]


def test_a_check_reads_only_what_a_game_of_hidden_text_would(new_club):
    club = new_club(login=True, orders={"via": "gm-text"}).begin().play()
    page = Visitor(club.folder, club.clock).open("/tools?lang=ru")
    checked = page.submit("check", who="Маша", text="бегу на 6 [hide]бегу на 4[/hide]")
    assert "4" in checked.texts(".order")[0]
    assert "move" not in checked.texts(".outcome")[0]
    assert "в общей теме" in page.submit("check", who="Маша", text="бегу на 6").texts(".order")[0]
