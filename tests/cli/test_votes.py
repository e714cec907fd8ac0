"""`pbp votes`."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from pbp.forum.paste import write_post
from tests.command import pbp
from tests.fake_forum import FakeForum

PLAYERS = "Marrowby,Tamsk,Tamskovar,Odalric=Wren,QuillFeatherFox"
DAY = [
    ("Host", "[b]Vote: Tamsk[/b] is how you vote."),
    ("Wren", "[vote]Marrow[/vote]"),
    ("Tamsk", "[b]Vote: Tams[/b]"),
    ("Marrowby", "[b]Vote: no lynch[/b]"),
    ("Odalric", "Replacing in. Hello!"),
    ("Tamsk", "[b]Unvote, vote Marrowby[/b]"),
    ("QuillFeatherFox", "[vote]Marrowby[/vote] [unvote][/unvote]"),
    ("Tamskovar", "[vote]Wren[/vote]"),
]


def saved(folder, posts):
    start, path = datetime(2027, 1, 1, tzinfo=UTC), folder / "thread.txt"
    written = (write_post(author, start + timedelta(hours=n), text) for n, (author, text) in enumerate(posts))
    path.write_text("A title\n" + "".join(written), "utf-8")
    return path


def counted(source, *options):
    return json.loads(pbp("votes", source, "--json", *options).stdout)


def test_a_day_is_counted_up_to_the_majority_from_a_file_or_an_address(tmp_path):
    expected = {
        "votes": {
            "Marrowby": "no elimination",
            "Tamsk": "Marrowby",
            "Tamskovar": None,
            "Odalric": "Marrowby",
            "QuillFeatherFox": "Marrowby",
        },
        "eliminated": "Marrowby",
        "hammer_post": 7,
        "questions": [
            {"post": 3, "voter": "Tamsk", "quote": "Vote: Tams", "candidates": ["Tamsk", "Tamskovar"]}
        ],
    }
    assert counted(saved(tmp_path, DAY), "--players", PLAYERS) == expected
    with FakeForum() as forum:
        for author, text in DAY:
            forum.add(author, text)
        assert counted(forum.thread_url, "--players", PLAYERS) == expected


def test_the_count_is_a_post_and_its_questions_are_not_in_it(tmp_path):
    done = pbp("votes", saved(tmp_path, DAY), "--players", f"{PLAYERS},Juniper", "--from", 2)
    assert "[b]Marrowby[/b] (2): Odalric (“Marrow”), Tamsk\n" in done.stdout
    assert "With 6 alive, it takes 4." in done.stdout
    assert "Post 3, Tamsk" in done.stderr
    assert "No post here is by: Juniper" in done.stderr
    assert "Не голосуют" in pbp("votes", saved(tmp_path, DAY), "--players", PLAYERS, "--lang", "ru").stdout


def test_awkward_names_and_nicknames(tmp_path):
    path = saved(tmp_path, [("a=b", "[vote]inkpot[/vote]"), ("[b]Jo, Jr[/b]", "[vote]a=b[/vote]")])
    options = "--players", '"a=b",Cy', "--player", "[b]Jo, Jr[/b]", "--alias", "inkpot=Cy"
    assert counted(path, *options)["votes"] == {"a=b": "Cy", "Cy": None, "[b]Jo, Jr[/b]": "a=b"}
    assert "[b]Jo" not in pbp("votes", path, *options).stdout


@pytest.mark.parametrize(
    ("later", "out", "post"), [([], "Ann", 3), ([("Bob", "Cy"), ("Ann", "Cy")], "Cy", 5)]
)
def test_a_majority_that_rests_on_a_vote_in_doubt_gives_way_to_a_clear_one(tmp_path, later, out, post):
    votes = [("Cy", "Ann"), ("Cy", "inkpot"), ("Bob", "Ann"), *later]
    result = counted(
        saved(tmp_path, [(who, f"[vote]{name}[/vote]") for who, name in votes]), "--players", "Ann,Bob,Cy"
    )
    assert (result["eliminated"], result["hammer_post"]) == (out, post)


def test_a_quest(tmp_path):
    path = saved(
        tmp_path, [("Ann", "[x] Plan Lantern\n-[x] Buy oil"), ("Bob", "[quote][x] Run[/quote]\n[X] Ann")]
    )
    assert "[b]Plan Lantern[/b] (2): Ann, Bob\n- Buy oil" in pbp("votes", path, "--options").stdout


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ([], "--players"),
        (["--players", "Ann"], "at least two"),
        (["--players", "Ann,Bob=Ann"], "listed twice"),
        (["--players", PLAYERS, "--from", "99"], "from 1 to 8"),
        (["--players", PLAYERS, "--alias", "inkpot=Marowby"], "Marrowby"),
    ],
)
def test_mistakes(tmp_path, options, said):
    assert said in pbp("votes", saved(tmp_path, DAY), *options, code=1).stderr
