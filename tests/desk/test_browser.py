"""Real Chromium at a real desk."""

from playwright.sync_api import expect

from pbp.forum.posts import Post
from pbp.language.text import visible
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.proof.thread_check import verify
from pbp.referee.running.create import create_game, sample_players
from pbp.referee.running.session import look_at_game, open_game
from tests.desk.chromium import press
from tests.desk.running import running_desk
from tests.machina.server import machina  # noqa: F401


def test_a_game_goes_from_the_new_game_page_to_a_posted_turn(page, machina, tmp_path):  # noqa: F811
    gm = machina.user("desk_gm")
    topic = gm.start_topic("Yard cup", "Who wants to play?")
    players = {name: machina.user(f"desk_{name}") for name in ("Vanya", "Masha", "Lenya", "Petya")}
    for player in players.values():
        player.reply(topic, "Count me in.")

    with running_desk(tmp_path) as address:
        page.goto(address)
        page.get_by_role("link", name="Start a game").click()
        page.get_by_label("The thread's address").fill(topic)
        page.get_by_label("Streetball").check()
        press(page, "Continue")
        expect(page.get_by_text("The forum runs on machina")).to_contain_text("desk_Petya")
        page.get_by_label("Title").fill("Yard cup")
        for seat, name in enumerate(players):
            page.get_by_label("Character", exact=True).nth(seat).fill(name)
        page.get_by_label("Accuracy").nth(1).select_option("d8")
        page.get_by_label("Orders come").select_option("public")
        page.get_by_label("Your forum password").fill(gm.password)
        press(page, "Create the game")
        expect(page.locator(".preview")).to_contain_text("commitment")

        page.get_by_role("link", name="Settings").click()
        page.get_by_text("Forum", exact=True).click()
        page.get_by_label("Seconds between requests").fill("0")
        page.keyboard.press("Enter")
        expect(page.get_by_role("status")).to_have_text("Saved.")
        page.get_by_role("link", name="Draft").click()
        press(page, "Post")
        expect(page.get_by_text("The opening post is posted")).to_be_visible()

        players["Vanya"].reply(topic, "Hm. Start on 2 or start on 3.")
        players["Masha"].reply(topic, "start 5")
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Close the turn now")
        expect(page.locator("mark.counted").last).to_have_text("start 5")
        page.locator("button.reading", has_text="3").click()
        expect(page.get_by_role("heading", name="Summary of the turn")).to_be_visible()

        page.get_by_role("link", name="Games").click()
        page.get_by_role("link", name="Review and post").click()
        page.get_by_label("Your own words").fill("The sun is low over the yard.")
        press(page, "Post")
        expect(page.get_by_text("The summary is posted")).to_be_visible()

        page.get_by_role("link", name="Tools").click()
        page.get_by_label("The thread's address").first.fill(topic)
        press(page, "Verify")
        expect(page.locator(".outcome")).to_contain_text("OK: 1 turn")
        press(page, "Show what pbp sees")
        summary = page.locator(".outcome .words").last
        expect(summary).to_contain_text("The sun is low over the yard.")
        expect(summary).to_contain_text("Vanya: start 3")


def test_copy_takes_unsaved_prose_and_never_a_stale_draft(page, tmp_path):
    players = sample_players("streetball", "en")
    create_game(tmp_path, {"game": "streetball", "forum": {"gm": "GM"}, "players": players})
    with open_game(tmp_path) as table:
        posting.approve(table)
        timing.close_now(table)

    with running_desk(tmp_path) as address:
        page.goto(address)
        assert "token" not in page.url
        page.get_by_role("link", name="Review and post").click()
        page.get_by_label("Your own words").fill("Дождь & <ветер>.")
        press(page, "Copy")
        expect(page.get_by_text("✓ Copied")).to_be_visible()
        copied = page.evaluate("navigator.clipboard.readText()")
        with look_at_game(tmp_path) as table:
            assert (copied,) == table.turn.pending[0].parts
        assert "Дождь & <ветер>." in copied

        with open_game(tmp_path) as table:
            rulings.enter_order(table, "Vanya", "start 2", "missed it")
        press(page, "Copy")
        expect(page.get_by_role("alert")).to_contain_text("draft has changed")

        page.set_viewport_size({"width": 340, "height": 700})
        for tab in ("Turn", "Draft", "History", "Settings"):
            page.locator(".tabs").get_by_role("link", name=tab).click()
            page.wait_for_load_state()
            assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_copy_gives_a_rich_editor_formatted_text_with_the_proof_unfolded(page, tmp_path):
    players = sample_players("streetball", "en")
    create_game(
        tmp_path, {"game": "streetball", "forum": {"gm": "GM", "engine": "invision"}, "players": players}
    )
    with running_desk(tmp_path) as address:
        page.goto(address)
        page.get_by_role("link", name="Review and post").click()
        press(page, "Copy")
        expect(page.get_by_text("✓ Copied")).to_be_visible()
    page.goto("about:blank")
    page.set_content("<div contenteditable></div>")
    page.locator("div").press("Control+V")
    expect(page.locator("pre").last).to_contain_text("commitment: ")
    pasted = page.locator("div").first.inner_text()
    assert "[b]" not in pasted
    assert verify([Post("1", "GM", text=visible(pasted))])[0].turns == 0
