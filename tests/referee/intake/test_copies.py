"""Posts that the GM pastes twice, in two forms, or out of their order."""

import re
from datetime import timedelta

import pytest

from pbp.forum.paste.saved import write_post
from pbp.referee.gm import timing
from pbp.referee.intake.importing import import_posts
from pbp.referee.tools.sources import whole_thread
from pbp.render.dialects import dialect
from pbp.render.preview import to_html
from tests.club import GM
from tests.forum.sites import HINTS, POSTED, SITES
from tests.pasting import in_round_one, paste

ROLL = "I hit.\n/roll d20"


def page(*bodies):
    return SITES["XenForo 2"].html(*(body.replace("\n", "<br>") for body in bodies)).replace("Анна", "ivan")


def message(number, body):
    """On SMF, whose "today" is no date once the page is saved."""
    return (
        '<html><body><div id="personal_messages"><div><div class="poster"><h4>ivan</h4></div>'
        '<div class="keyinfo"><h5>Turn</h5><span class="smalltext">Today at 09:00 PM</span></div>'
        f'<div class="inner" id="msg_{number}">{body}</div></div></div></body></html>'
    )


def game(folder, **settings):
    club = in_round_one(folder, start=POSTED - timedelta(hours=2), **settings)
    club.wait(hours=3)
    return club


@pytest.mark.parametrize(
    ("pastes", "rolls"),
    [
        ([write_post("ivan", POSTED, ROLL), page(ROLL)], 1),
        ([page(ROLL), write_post("ivan", POSTED, ROLL)], 1),
        ([f"ivan: {ROLL}", page(ROLL), page(ROLL.replace("hit", "strike"))], 1),
        ([write_post("ivan", POSTED, ROLL), page(ROLL, ROLL)], 2),
        ([write_post("ivan", POSTED - timedelta(minutes=5), ROLL), page(ROLL)], 2),
    ],
    ids=["text first", "page first", "undated and then edited", "two posts", "another time"],
)
def test_a_post_pasted_as_text_and_with_its_page_rolls_once(tmp_path, pastes, rolls):
    club = game(tmp_path, game="freeform")
    for one in pastes:
        paste(club, one)
    club.act(timing.close_now)
    assert len(re.findall(r"Ваня #\d", club.text)) == rolls


def test_an_order_typed_again_after_the_page_is_the_last_word(tmp_path):
    club = game(tmp_path)
    paste(club, page("move 4", "move 3"))
    paste(club, "ivan: move 4")
    assert club.orders == {"Ваня": "move 4"}


@pytest.mark.parametrize("numbers", [(4, 3), (3, 4), (3, 4, 3)])
def test_the_later_message_counts_whichever_page_is_imported_last(tmp_path, numbers):
    club = game(tmp_path, orders={"via": "messages"})
    for number in numbers:
        paste(club, message(number, f"move {number}"), private=True)
    assert (club.orders, club.questions) == ({"Ваня": "move 4"}, {})


@pytest.mark.parametrize("step", [1, -1], ids=["as a shell sorts them", "newest first"])
def test_saved_pages_are_put_in_the_threads_order(tmp_path, step):
    club, site = game(tmp_path / "game"), SITES["SMF 2.1"]
    summary = club.look(lambda table: table.turn_at(1).summary)
    later = [(14, "ivan", "move 4"), (15, "masha", "move 5")]
    earlier = [(12, GM, to_html(summary.parts[0], dialect(summary.dialect))), (13, "ivan", "move 3")]
    paths = [tmp_path / "later.html", tmp_path / "earlier.html"]
    for path, posts in zip(paths, (later, earlier), strict=True):
        shown = (
            site.post.replace('u=7">Анна', f'">{author}').format(id=number, body=body, edit="")
            for number, author, body in posts[::step]
        )
        path.write_text(f"<html><body>{''.join(shown)}</body></html>", "utf-8")
    club.act(import_posts, [(path.name, path.read_bytes()) for path in paths])
    assert (club.orders, club.notes) == ({"Ваня": "move 4", "Маша": "move 5"}, [])
    assert [post.id for post in whole_thread(list(map(str, paths)), HINTS)] == ["12", "13", "14", "15"]
