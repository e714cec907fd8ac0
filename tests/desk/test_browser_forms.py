"""Real Chromium: a war game by forms alone, and typing that outlasts everything."""

from playwright.sync_api import expect

from pbp.referee.running import look_at_game
from tests.desk.chromium import press
from tests.desk.running import running_desk


def follow(page, label):
    page.get_by_role("link", name=label).first.click()


def fill(scope, **boxes):
    for label, text in boxes.items():
        scope.get_by_label(label.replace("_", " ")).first.fill(text)


def test_a_war_scene_of_ones_own_runs_from_its_creation_to_the_archive(page, tmp_path):
    page.on("dialog", lambda dialog: dialog.accept())
    with running_desk(tmp_path) as address:
        page.goto(address)
        follow(page, "Start a game")
        page.get_by_label("One Day of War").check()
        press(page, "Continue")
        ann = page.get_by_role("group", name="Player 1")
        expect(ann.get_by_label("Armour")).to_have_value("helmet")
        page.get_by_label("Scenario").first.select_option("own")
        expect(ann.get_by_label("Armour")).to_have_value("")
        fill(page, Your_forum_account="GM", Briefing="Hold the bridge.", Landmarks="mill -10, bridge 15")
        page.get_by_label("The scene's title").fill("The mill")
        fill(
            page.get_by_role("group", name="Enemy 1"),
            Type="zombie",
            How_many="2",
            Position="40",
            Group="horde",
        )
        press(page, "+ Enemy")
        fill(page.get_by_role("group", name="Enemy 2"), Name="Otto", Type="German", Position="900")
        page.get_by_text("Your own weapons and armour").click()
        gun = page.get_by_role("group", name="Weapon 1")
        fill(gun, What_it_is_called="Old Bess", Power="4")
        gun.get_by_label("Kind").select_option("shoot")
        fill(
            page.get_by_role("group", name="Armour 1"), What_it_is_called="bucket", What_it_protects="head 2"
        )
        fill(ann, Character="Ann", Forum_account="ann", Armour="bucket")
        fill(ann, Ranged_weapon="Old Bess")
        page.get_by_label("Time zone", exact=True).fill("UTC+3")
        page.get_by_label("Time of day").fill("20:30")
        page.get_by_label("sun").uncheck()
        expect(page.locator("#upcoming")).to_contain_text("20:30")
        press(page, "Create the game")
        for words in ("Hold the bridge.", "Old Bess", "Otto", "mill"):
            expect(page.locator(".preview").first).to_contain_text(words)
        press(page, "Mark as posted")

        fill(page, Text_copied_from_the_forum="ann: lie down, shoot zombie 1")
        press(page, "Read it")
        press(page, "Close the turn now")
        press(page, "Mark as posted")
        expect(page.locator(".legend")).to_contain_text("prone")

        follow(page, "Settings")
        page.get_by_text("End, archive or delete").click()
        press(page, "End the game")
        expect(page.locator(".preview")).to_contain_text("has ended the game")
        press(page, "Mark as posted")
        expect(page.get_by_role("button", name="Play again")).to_be_visible()
        press(page, "Move to the archive")
        expect(page.get_by_text("Archive: 1")).to_be_visible()
    with look_at_game(tmp_path / "war") as table:
        assert table.config.schedule.deadline == "mon, tue, wed, thu, fri, sat 20:30"
        assert (table.archived, table.turn.state.named["Ann"].sheet.gun.power) == (True, 4)


def test_what_is_typed_outlasts_another_form_another_language_and_a_restart(page, tmp_path):
    with running_desk(tmp_path) as address:
        page.goto(address)
        follow(page, "Start a game")
        page.get_by_label("Streetball").check()
        press(page, "Continue")
        fill(page, Title="Half done")
        follow(page, "Русский")
        expect(page.get_by_label("Название")).to_have_value("Half done")
        follow(page, "English")
        follow(page, "Games")
        press(page, "Streetball")
        press(page, "Close the turn now")
        with page.expect_response("**/unsaved/draft"):
            fill(page, Your_own_words_for="Rain.")
        follow(page, "Settings")
        fill(page, Grace_after="9m")
        page.get_by_text("The game", exact=True).click()
        fill(page, Title="Cup")
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Cup")).to_be_visible()
        follow(page, "Русский")
        expect(page.get_by_label("Запас после срока")).to_have_value("9m")
        follow(page, "Сбросить")
        expect(page.get_by_label("Запас после срока")).to_have_value("5м")
        follow(page, "English")
        follow(page, "Draft")
        expect(page.get_by_text("not saved yet")).to_be_visible()
        page.wait_for_load_state()
    press(page, "Save and preview")
    expect(page.get_by_text("The desk does not answer")).to_be_visible()
    with running_desk(tmp_path) as address:
        page.goto(address)
        follow(page, "Review and post")
        expect(page.get_by_label("Your own words for")).to_have_value("Rain.")
        press(page, "Save and preview")
        expect(page.locator(".preview")).to_contain_text("Rain.")
        expect(page.get_by_text("not saved yet")).to_have_count(0)
