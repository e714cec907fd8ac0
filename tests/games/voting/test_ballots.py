"""Votes as players write them, read through a thread as text."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.forum.paste import read_saved, write_post
from pbp.forum.text import ReadingHints
from pbp.games.voting.ballots import EMPHASIS, MAX_VOTES, BallotReader
from pbp.language.text import live_words

FOX, BY, ME = "QuillFeatherFox", "Marrowby", "Odalric"
SEATS = [FOX, BY, ME, "Tamsk", "Tamskovar", "the_real_wren99", "Dr. Vote, Jr.", "Маша", "Серый Волк", "Zoë"]


def read(source, seats=SEATS, others=()):
    thread = write_post(ME, datetime(2027, 1, 1, tzinfo=UTC), source)
    (post,) = read_saved(thread.encode(), "thread", None, ReadingHints()).posts
    reader = BallotReader({seat: [seat] for seat in seats}, others)
    return reader.read(live_words(post.emphasised_words, EMPHASIS), ME)


def outcome(source, **table):
    return [one.candidates[0] if one.kind == "vote" else one.kind for one in read(source, **table)]


@pytest.mark.parametrize(
    "source",
    [
        "[vote]Marrowby[/vote]",
        "[VOTE] Marrowby [/VOTE] for lurking",
        "[v]Marrowby[/v]",
        "Enough. [vote]Marrowby[/vote] and Tamsk is next",
        "[b][vote]Marrowby[/vote][/b]",
        "[vote]Vote: Marrowby[/vote]",
        "[vote][/vote] Marrowby",
        "[vote]Marrowby",
        "VOTE: Marrowby",
        "[b]Vote: Marrowby[/b]",
        "[b]vote:Marrowby.[/b] Tamsk is town",
        "[b]vote Marrowby[/b]",
        "[b]Vote - Marrowby!!![/b]",
        "[b]Vote:[/b] Marrowby",
        "[b]Vote[/b]: Marrowby, and Tamsk can wait",
        "[b]Vote[/b] Marrowby",
        "Vote: [b]Marrowby[/b]",
        "[b]Vote:\nMarrowby[/b]",
        "So I will [b]vote Marrowby[/b] today.",
        "[b]I vote for Marrowby[/b]",
        "[b]OMGUS vote: Marrowby[/b]",
        "[b]Die scum die vote: Marrowby[/b]",
        "[b]Vote: Marrowby, FoS: Tamsk[/b]",
        "[b]FoS: Tamsk\nVote: Marrowby[/b]",
        "[b]Vote: Marrowby for defending Tamsk[/b]",
        "[b]Vote: Marrowby (L-1)[/b]",
        "[b]Vote: @Marrowby[/b]",
        "[b]Vote: that scumbag Marrowby[/b]",
        "[b]##Vote Marrowby[/b]",
        "##vote: Marrowby",
        "Vote: Marrowby[/b]",
        "[b]Vote: Marrowby",
        "[b]Vote: [color=red]M[/color][color=blue]a[/color]rrow[color=red]by[/color][/b]",
        "[b]Vote:[/b] [b]Marrowby[/b]",
        "[color=red]Vote: Marrowby[/color]",
        "**Vote: Marrowby**",
        "[spoiler][b]Vote: Marrowby[/b][/spoiler]",
        "[b]Vote:\u00a0Mar\u00adrowby[/b]",
        "[quote=Tamsk][quote=Zoë][vote]Tamsk[/vote][/quote][b]Vote: Zoë[/b][/quote][vote]Marrowby[/vote]",
        "[b]Голосую за Marrowby[/b]",
        "[b]Голос: Marrowby[/b]",
        "[b]Меняю голос с Маши на Marrowby[/b]",
    ],
)
def test_forms_of_a_vote(source):
    assert outcome(source) == [BY]


@pytest.mark.parametrize(
    ("typed", "seat"),
    [
        *(
            (typed, FOX)
            for typed in (
                *("quill feather fox", "Quill", "QFF", "qff", "qfox", "QuilFetherFox", "Feather", "fox"),
                *("Quill, obviously", "Quill obviously", "Quil Feather", "Qiull"),
            )
        ),
        *((typed, "the_real_wren99") for typed in ("The Real Wren", "wren", "TRW", "trw99", "realwren")),
        ("Tamsk", "Tamsk"),
        ("tamsk", "Tamsk"),
        ("Tamsko", "Tamskovar"),
        ("Marowby", BY),
        ("Mаrrоwby", BY),
        ("Zoe", "Zoë"),
        ("me", ME),
        ("myself, why not", ME),
        ("Dr. Vote, Jr.", "Dr. Vote, Jr."),
        ("Машу", "Маша"),
        ("Masha", "Маша"),
        ("Серого Волка", "Серый Волк"),
        ("Волка", "Серый Волк"),
        ("Тамска", "Tamsk"),
    ],
)
def test_names_that_fit_one_seat(typed, seat):
    assert outcome(f"[b]Vote: {typed}[/b]") == outcome(f"[vote]{typed}[/vote]") == [seat]


@pytest.mark.parametrize(
    ("source", "candidates"),
    [
        ("[b]Vote: Tams[/b]", {"Tamsk", "Tamskovar"}),
        ("[b]Vote: Marrowby or Quill[/b]", {BY, FOX}),
        ("[b]Vote: Marrowby, Tamsk[/b]", {BY, "Tamsk"}),
        ("[b]Vote: inkpot[/b]", set()),
        ("[b]Vote: more biscuits[/b]", set()),
        ("[b]Vote: extension[/b]", set()),
        ("[b]Vote: mod[/b]", set()),
        ("[b]Vote: not Marrowby[/b]", set()),
        ("[vote][/vote]", set()),
        ("Vote: Marrowby", {BY}),
        ("vote Marrowby", {BY}),
        ("[b]Fake vote: Marrowby[/b]", {BY}),
        ("[b]Intent to vote: Marrowby[/b]", {BY}),
        ("[b]Maybe we all vote Marrowby[/b]", {BY}),
        ("Unvote", set()),
    ],
)
def test_what_is_asked_about(source, candidates):
    (ballot,) = read(source)
    assert (ballot.kind, set(ballot.candidates)) == ("question", candidates)
    assert ballot.quote


@pytest.mark.parametrize(
    "source",
    [
        "[b]FoS: Marrowby[/b]",
        "[b]he won't unvote[/b]",
        "Please [b]unvote[/b], he is at L-1",
        "[b]Don't vote Marrowby[/b]",
        "We need to [b]vote[/b] today",
        "I might vote Marrowby later, or unvote.",
        "[b]Mod: vote count, please[/b]",
        "[b]Vote Count 1.4[/b]\n[b]Marrowby (2)[/b]: Tamsk, Zoë (L-1)\n"
        "[b]Not voting[/b] (2): Tamskovar\nNot voting: Zoë",
        "[quote=Tamsk][b]Vote: Marrowby[/b][/quote] Why?",
        "[b][quote]Vote: Marrowby[/quote][/b]",
        "> **Vote: Marrowby**",
        "[s][b]Vote: Marrowby[/b][/s]",
        "[code][vote]Marrowby[/vote][/code]",
        "[b]Marrowby[/b], why did you vote?",
        "[b]Маша[/b], почему твой голос за Волка?",
        "[b]Не голосую за Машу[/b]",
        "Отличный [b]пас[/b] был вчера",
    ],
)
def test_what_is_no_vote(source):
    assert outcome(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[unvote][/unvote]", ["unvote"]),
        ("[unvote]Marrowby[/unvote]", ["unvote"]),
        ("[b]Unvote[/b]", ["unvote"]),
        ("[b]Unvote: Marrowby[/b]", ["unvote"]),
        ("I'll [b]unvote[/b] for now", ["unvote"]),
        ("[vote]Unvote[/vote]", ["unvote"]),
        ("##Unvote", ["unvote"]),
        ("[b]Снимаю голос[/b]", ["unvote"]),
        ("[b]Отменяю голос[/b]", ["unvote"]),
        ("[b]Unvote, vote Marrowby[/b]", ["unvote", BY]),
        ("[b]unvote vote marrowby[/b]", ["unvote", BY]),
        ("[b]Unvote Tamsk and vote Marrowby[/b]", ["unvote", BY]),
        ("[b]Unvote Tamsk Vote Marrowby[/b]", ["unvote", BY]),
        ("[b]Unvote[/b] [b]Vote: Marrowby[/b]", ["unvote", BY]),
        ("[unvote][/unvote][vote]Marrowby[/vote]", ["unvote", BY]),
        ("[vote]Tamsk[/vote] no, wait. [vote]Marrowby[/vote]", ["Tamsk", BY]),
        ("[vote]Tamsk[/vote][unvote][/unvote]", ["Tamsk", "unvote"]),
        ("[vote]No Lynch[/vote]", ["nobody"]),
        ("[b]Vote: NL[/b]", ["nobody"]),
        ("[b]vote no elimination[/b]", ["nobody"]),
        ("[b]Пас[/b]", ["nobody"]),
    ],
)
def test_unvotes_and_votes_for_nobody(source, expected):
    assert outcome(source) == expected


def test_a_name_that_fits_in_two_ways_or_is_someone_elses_is_a_question():
    assert outcome("[vote]Fox[/vote]", seats=[FOX, "Foxglove"]) == ["question"]
    assert outcome("[vote]NL[/vote]", seats=[FOX, "NightLark"]) == ["question"]
    assert outcome("[vote]Marrow[/vote]", others=["Marrow"]) == ["question"]


def test_a_flood_of_votes_is_cut_off_with_a_question():
    assert outcome("[vote]Marrowby[/vote] " * 5000) == [BY] * MAX_VOTES + ["question"]


PIECES = [
    "[b]",
    "[/b]",
    "[vote]",
    "[/vote]",
    "[unvote]",
    "vote",
    "Unvote",
    ":",
    " ",
    "\n",
    ",",
    BY,
    "Tams",
    "##",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_votes_only_for_those_it_names_and_none_once_quoted(source):
    assert {one.candidates for one in read(source) if one.kind == "vote"} <= {(BY,)}
    assert read(f"[quote]{source}[/quote]") == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[b]Vote: Count Orlok[/b]", ["Count Orlok"]),
        ("[vote]count[/vote]", ["Count Orlok"]),
        ("[b]vote Tally[/b]", ["Tally"]),
        ("[b]Vote Count[/b]", []),
        ("[b]Vote count 1.4[/b]", []),
        ("[b]Vote: history of the day[/b]", []),
        ("[vote]Tally[vote]", ["Tally"]),
    ],
)
def test_a_name_may_begin_like_a_heading(source, expected):
    assert outcome(source, seats=[ME, "Count Orlok", "Tally"]) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("[b]Unvote[/b][b]Vote: Marrowby[/b]", ["unvote", BY]),
        ("[b]Voting Marrowby[/b] for lurking", [BY]),
        ("[b]Switching my vote to Marrowby[/b]", [BY]),
        ("I meant [b]vote: Marrowby[/b]", [BY]),
        ("[b]Vote: Marrow[/b[ and good night", [BY]),
        ("[b]Vote: Mr. Marrow[/b]", [BY]),
        ("[b]Vote: the fox[/b]", [FOX]),
        ("[b]Vote: Marrow's slot[/b]", [BY]),
        ("[b]Vote: Marrow/Wren[/b]", ["question"]),
        ("I am [b]removing my vote[/b].", ["unvote"]),
        ("[b]Vote stands.[/b]", []),
        ("Enough. I vote for Marrowby, he lies.", ["question"]),
        ("Ну всё. Я голосую за Машу, она врёт.", ["question"]),
        ("Ладно, снимаю голос.", ["question"]),
        ("Я голосую сердцем.", []),
        ("Do I need to [b]unvote[/b] first?", []),
        ('You wrote "[b]Vote: Marrowby[/b]" and left.', []),
        ('"Lurking" is a stretch. [b]Vote: Marrowby[/b] for "helping".', [BY]),
    ],
)
def test_other_ways_to_cast_a_vote_or_to_speak_of_one(source, expected):
    assert outcome(source) == expected


def test_initials_that_look_like_a_remark_are_a_name():
    assert outcome("[vote]MoS[/vote]", seats=[ME, "Maker of Soup"]) == ["Maker of Soup"]


@pytest.mark.parametrize(("typed", "name"), [("deadwood", "d3adw00d"), ("Hatter", "M4DH4TT3R")])
def test_digits_that_stand_for_letters_are_read_as_said(typed, name):
    assert outcome(f"[vote]{typed}[/vote]", seats=[ME, name]) == [name]
