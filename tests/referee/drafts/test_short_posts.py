"""What the referee's posts say, and to whom."""

from tests.pasting import paste, written


def test_a_question_that_names_a_private_order_goes_privately_even_in_a_public_game(club):
    post = club.say("Ваня", "move 2")
    club.run()
    paste(club, written(club, "ivan", "move 7, intercept"), private=True)
    club.forum.edit(post, "move 4", time=club.now)
    club.run()
    assert club.draft.to == "ivan"


def test_a_player_named_in_lower_case_gets_no_article(new_club):
    club = new_club(game="war", players=[{"name": "pete", "account": "pete"}]).begin()
    club.close()
    assert ("at pete" in club.text, "the pete" in club.text) == (True, False)
