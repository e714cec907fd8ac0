import re


def test_the_switch_schedules_the_desks_games(system, desk, club):
    page = desk.open("/").follow("Keep the games going when the desk is closed")
    assert "Switched off" in page.text
    page = page.submit("unattended", "Switch on")
    assert "Switched on" in page.text and str(club.folder) in (system / "table").read_text()
    assert "Switched off" in page.submit("unattended", "Switch off").text
    assert (system / "table").read_text() == ""


def test_a_refusal_is_in_the_desks_own_words(system, desk):
    page = desk.open("/unattended?lang=ru")
    (system / "refuse").touch()
    error = page.submit("unattended", "Включить").error
    assert "Планировщика" in error and not re.search("[a-z]", error)
