import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.errors import PbpError
from pbp.language.text import bbcode
from pbp.render.dialects import dialect_names
from pbp.render.writer import forum_markup
from tests.render.nasty import nasty

SUMMARY = """\
[b]Title[/b]

{{ prose }}

[quote][i]{{ story }}[/i][/quote]

[spoiler=Proof]
[code]{{ proof }}[/code]
[/spoiler]
"""


def words(letter, count, gap=" "):
    return gap.join(f"{letter}{number}" for number in range(count))


def bodies(parts):
    return [part.rpartition("\n\n")[0] for part in parts]


@settings(max_examples=150)
@given(
    forum=st.sampled_from(dialect_names()),
    limit=st.integers(110, 600),
    sizes=st.tuples(*[st.integers(1, 150)] * 3),
    gap=st.sampled_from([" ", "\n", "\n\n"]),
)
def test_parts_fit_keep_the_order_and_close_their_tags(shared_press, forum, limit, sizes, gap):
    prose = f"[color=red][b]{words('a', sizes[0], gap)}[/b][/color]"
    story, proof = words("c", sizes[1], gap), words("e", sizes[2], "\n")
    parts = shared_press.parts(SUMMARY, forum, limit, prose=forum_markup(prose), story=story, proof=proof)
    assert max(map(len, parts)) <= limit
    assert [part.split("\n")[-1] for part in parts] == [
        f"pbp {n + 1}/{len(parts)}" for n in range(len(parts))
    ]
    assert re.findall(r"[ace]\d+", " ".join(parts)) == re.findall(r"[ace]\d+", f"{prose} {story} {proof}")
    assert proof.split()[-1] in parts[-1]
    for part in parts:
        assert "[" not in bbcode.parse(part).text().replace("[noparse]", "").replace("[/noparse]", "")
        assert part.count("```") % 2 == 0


def test_a_blank_line_is_the_first_choice(press):
    first, second = words("a", 12, "\n"), words("b", 12, "\n")
    assert bodies(press.parts(f"{first}\n\n{second}", "bbcode", 70)) == [first, second]


def test_a_code_block_that_fits_a_part_is_never_cut(press):
    block = f"[code]\n{words('b', 5, chr(10))}\n\n{words('c', 5, chr(10))}\n[/code]"
    assert bodies(press.parts(f"{words('a', 10)}\n{block}", "bbcode", 70)) == [words("a", 10), block]


def test_a_spoiler_moves_whole_with_its_code(press):
    source = f"{words('a', 15)}\n[spoiler=P]note\n[code]{words('b', 8, chr(10))}[/code][/spoiler]"
    assert all(
        part.count("[spoiler") == part.count("[/spoiler]") for part in press.parts(source, "xenforo", 100)
    )


def test_the_gms_tags_are_not_cut_when_they_fit_a_part(press):
    quote = "[quote=Ann]one\n\ntwo\n\nthree[/quote]"
    parts = press.parts("{{ prose }}", "phpbb", 70, prose=forum_markup(f"{words('a', 14)}\n{quote}"))
    assert bodies(parts) == [words("a", 14), quote]


def test_a_long_fence_in_prose_is_reopened(press):
    parts = press.parts(
        "{{ prose }}", "discourse", 60, prose=forum_markup(f"```py\n{words('a', 30, chr(10))}\n```")
    )
    assert len(parts) > 1
    assert all(body.startswith("```py\na") and body.endswith("\n```") for body in bodies(parts))


@pytest.mark.parametrize("wrap", [str, forum_markup])
@pytest.mark.parametrize("word", ["я" * 510, "~" * 510])
def test_a_word_longer_than_a_part_is_cut(press, word, wrap):
    assert "".join(bodies(press.parts("{{ word }}", "bbcode", 50, word=wrap(word)))) == word


def test_a_cut_never_begins_a_line_with_pbp(press):
    parts = press.parts("say {{ text }}", "bbcode", 50, text="pbp " * 40)
    assert not any(body.startswith("pbp") for body in bodies(parts))


def test_a_post_of_exactly_the_limit_is_one_part(press):
    assert press.parts("abc def", "bbcode", 16) == ["abc def\n\npbp 1/1"]


@pytest.mark.parametrize("limit", [0, 9, 20])
def test_a_limit_with_no_room_is_refused(press, limit):
    with pytest.raises(PbpError, match="length limit"):
        press.parts("[code]some text[/code]", "bbcode", limit)


def test_a_long_gap_in_prose_makes_no_part(press):
    parts = press.parts("{{ prose }}", "bbcode", 50, prose=forum_markup(f"a{' ' * 500}b"))
    assert [body.strip() for body in bodies(parts)] == ["a", "b"]


@settings(max_examples=200)
@given(forum=st.sampled_from(dialect_names()), texts=st.lists(nasty, min_size=8, max_size=20))
def test_any_text_splits_within_the_limit(shared_press, forum, texts):
    text = " ".join(texts)
    parts = shared_press.parts(SUMMARY, forum, 400, prose=forum_markup(text), story=text, proof="pbp end")
    assert max(map(len, parts)) <= 400
    assert "\npbp end\n" in parts[-1]
