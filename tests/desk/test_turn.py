from pbp.referee.gm import rulings
from pbp.referee.running.session import open_game
from tests.desk.visitor import Visitor

UNCLEAR = "move 3 or 4"


def test_a_post_stands_beside_its_reading_with_its_edit(desk, club):
    post = club.say("Ваня", "What a day. I run to 3.")
    club.run()
    club.forum.edit(post, "What a day. I run to 4.")
    page = desk.open("turn").submit("step", "Check the forum")
    assert "New or changed posts: 1" in page.text
    assert page.texts("mark.counted") == ["run to 4"]
    assert (page.texts("del"), page.texts("ins")) == (["3"], ["4"])
    # Among other words the new order is only likely, so it does not replace the old one unasked.
    assert page.texts(".order > span") == ["move to 3"]
    assert page.texts("button.reading") == ["move to 3", "move to 4"]
    assert "Score:" in page.texts("figcaption")[0]


def test_one_click_settles_a_question_and_leads_to_the_draft(desk, club):
    club.say("Ваня", UNCLEAR)
    club.close()
    page = desk.open("turn").submit("order Ваня answer", "move to 4")
    assert club.orders == {"Ваня": "move 4"}
    assert page.path.endswith("/draft")


def test_an_order_that_is_not_understood_comes_back_as_typed(desk, club):
    page = desk.open("turn?lang=ru").submit("order Ваня", text="куда-нибудь")
    assert "неясна" in page.error
    assert page.form("order Ваня").fields["text"] == "куда-нибудь"
    page.submit("order Ваня", text="бегу на 3")
    assert club.orders == {"Ваня": "move 3"}


def test_a_stale_tab_cannot_rule_on_a_post_that_it_has_not_shown(desk, club):
    club.say("Ваня", UNCLEAR)
    club.run()
    tab = desk.open("turn")
    club.say("Ваня", "move 1 or 2")
    club.run()
    assert "has posted or edited" in tab.submit("order Ваня answer", "move to 4").error
    assert tab.submit("order Ваня answer", "Ignore this post").status == 422
    assert club.turn.rulings == []
    assert tab.submit("order Маша", text="hold").status == 200


def test_a_stale_tab_cannot_act_in_another_turn(desk, club):
    tab = desk.open("turn")
    club.play()
    assert "moved on" in tab.submit("order Ваня", text="hold").error
    assert "moved on" in tab.submit("step", "Close the turn now").error
    assert "moved on" in tab.submit("paste", text="Ваня: hold").error
    assert (club.turn.phase, club.orders) == ("open", {})


def test_late_orders_are_accepted_with_a_reason_or_refused(desk, club):
    club.close()
    club.say("Ваня", "move 3")
    club.say("Маша", "move 4")
    club.run()
    assert "not in the thread" in desk.open("draft").submit("story", "Mark as posted").error
    page = desk.open("turn").submit("order Ваня answer", "Accept", reason="the forum was down")
    page.submit("order Маша answer", "Refuse")
    assert (club.orders, club.questions) == ({"Ваня": "move 3"}, {})
    assert "the forum was down" in club.text


def test_the_deadline_is_extended_paused_and_resumed(desk, club):
    runs, deadline = [], club.turn.deadline
    desk.served.keep_running(runs.append, print)
    page = desk.open("turn").submit("timing", "Extend the deadline", until="12h")
    assert page.texts("h2") == ["Notice"]
    assert (club.turn.deadline - deadline).total_seconds() == 12 * 3600
    assert len(runs) == 2
    desk.open("turn").submit("timing", "Pause the game")
    assert club.turn.paused
    desk.open("turn").submit("step", "Resume")
    assert not club.turn.paused
    assert "Reminder" in desk.open("turn").submit("timing", "Draft a reminder").texts("h2")


def test_overrides_are_made_together_or_not_at_all_and_can_be_undone(desk, club):
    tab = desk.open("turn?whose=Маша")
    page = tab.submit("override Маша", field__cell="2", field__restart_cell="lots")
    assert "lots" in page.error
    assert club.turn.rulings == []
    page = page.submit("override Маша", field__restart_cell="1")
    assert [(one.who, one.key, one.value) for one in club.turn.rulings] == [
        ("Маша", "cell", "2"),
        ("Маша", "restart_cell", "1"),
    ]
    page.submit("undo 1", "Undo")
    assert [one.key for one in club.turn.rulings] == ["restart_cell", ""]


def test_hidden_orders_are_pasted_with_their_source_and_asked_about_privately(new_club):
    club = new_club(orders={"via": "messages"}).begin()
    desk = Visitor(club.folder, club.clock)
    page = desk.open("turn").submit("paste", text="start 3 or start 4", author="Маша")
    assert page.status == 422
    page = page.submit("paste", channel="private")
    assert list(club.questions) == ["Маша"]
    assert "Private: send this to masha only" in page.follow("Ask the player privately").text
    assert "start" not in desk.open("/").text


def test_a_group_of_enemies_gets_one_order_and_reinforcements_arrive(new_club):
    club = new_club(game="war", options={"scenario": "spain"}).begin()
    desk = Visitor(club.folder, club.clock)
    page = desk.open("turn").submit("override ", field__reinforcements="zombie x30 at 41")
    assert any(name.endswith(" +29") for name in page.texts("svg.field .token text"))
    page.submit("group", who="enemies", text="wait")
    assert len(club.orders) > 30
    assert set(club.orders.values()) == {"wait"}


def test_pages_do_not_wait_for_a_poll_and_a_change_says_that_it_must(desk, club, monkeypatch):
    monkeypatch.setattr("pbp.desk.web.game_pages.PATIENCE", 0)
    with open_game(club.folder, club.clock):
        assert {desk.open(page).status for page in ("/", "turn", "draft", "history", "settings")} == {200}
        page = desk.open("turn").submit("order Ваня", text="hold")
    assert "still working" in page.error
    page.submit("order Ваня")
    assert club.orders == {"Ваня": "hold"}


def test_history_shows_each_turn_and_corrects_the_last(desk, club):
    club.act(rulings.override, "Ваня", "cell", "2", "a typo")
    club.play(5)
    page = desk.open("history")
    assert len(page.tree.cssselect("article svg.court")) == 5
    earlier = desk.open("history?turn=2")
    assert "(a typo)" in earlier.text
    assert earlier.texts(".die")
    assert earlier.texts("h2")[-1] == "Opening post"
    page = page.submit("correct", who="Маша", text="move 4", reason="missed her post")
    page.submit("erratum", "Mark as posted").submit("erratum", "Yes, do it")
    assert "corrected" in desk.open("history").texts("h2")[0]


def test_a_refused_edit_is_not_shown_as_the_order_that_counts(desk, club):
    post = club.say("Ваня", "move 3")
    club.close()
    club.wait(minutes=30)
    club.forum.edit(post, "move 4")
    club.run()
    desk.open("turn").submit("order Ваня answer", "Refuse")
    page = desk.open("turn")
    assert page.texts(".order > span") == ["move to 3"]
    assert "By itself it reads: move to 4" in page.texts(".post.aside")[0]
