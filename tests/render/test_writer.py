import subprocess
import sys
from datetime import UTC, datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest

from pbp.errors import PbpError
from pbp.language.people import Person
from pbp.language.reading import Problem
from pbp.messages import Audience
from pbp.render.writer import Writer


def test_folders_are_searched_in_order(tmp_path):
    for folder, names in (("gm", ["a.j2"]), ("package", ["a.j2", "b.j2"])):
        (tmp_path / folder / "en").mkdir(parents=True)
        for name in names:
            (tmp_path / folder / "en" / name).write_text(folder)
    writer = Writer("en", game="freeform", people=(), folders=[tmp_path / "gm", tmp_path / "package"])
    assert (writer.plain("a.j2"), writer.plain("b.j2")) == ("gm", "package")


def test_a_gms_file_replaces_the_built_in_one_and_edits_are_seen(press):
    for text in ("first", "second"):
        press.save("freeform/title.j2", text)
        assert press.writer().plain("freeform/title.j2") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1251"])
def test_files_as_people_save_them(press, encoding):
    press.save(
        "a.j2", "Ход {{ n }}\r\n{% if n %}\r\n{{ label('x') }}\r\n{% endif %}\r\n".encode(encoding), "ru"
    )
    press.save("words.toml", '[labels]\r\nx = "Счёт"\r\n'.encode(encoding), "ru")
    assert press.writer("ru").plain("a.j2", n=2) == "Ход 2\nСчёт"


@pytest.mark.parametrize(
    "fault",
    [
        "{% if %}",
        "{{ missing }}",
        "{{ 1 / 0 }}",
        "{{ 1 | nofilter }}",
        "{{ ''.__class__.__mro__ }}",
        "{{ phrase.__self__ }}",
        "{{ 'Ann' | name('vocative') }}",
        "{{ missing | name }}",
        "{% include 'nothing.j2' %}",
        "{% include '../ru/freeform/title.j2' %}",
        "{% include 'inner.j2' %}",
        "[code]{{ 1 + }}[/code]",
    ],
)
def test_a_broken_template_names_its_file_and_line(press, fault):
    path = press.save("inner.j2", f"one\ntwo\n{fault}\n")
    press.save("outer.j2", "{% include 'inner.j2' %}")
    with pytest.raises(PbpError) as caught:
        press.writer().plain("outer.j2")
    assert f"{path}, line 3" in str(caught.value)
    assert "строка 3" in caught.value.worded(Audience("ru"))


def test_a_missing_template_is_named(press):
    with pytest.raises(PbpError, match=r"nothing\.j2"):
        press.writer().plain("nothing.j2")


@pytest.mark.parametrize("line", ['x = "{{ oops"', 'x = "{{ missing }}"', "x = 5", "x = oops"])
def test_broken_words_name_their_file_and_line(press, line):
    path = press.save("words.toml", f'[labels]\nother = "fine"\n{line}\n')
    with pytest.raises(PbpError, match="line 3") as caught:
        press.writer().label("x")
    assert str(path) in str(caught.value)


def test_words_are_overridden_key_by_key(press):
    built_in = Writer("en", game="freeform", people=()).label("freeform")
    press.save("freeform/words.toml", '[labels]\nours = "Game"')
    press.save("words.toml", '[labels]\nours = "Common"\nmore = "More"')
    writer = press.writer()
    assert [writer.label(key) for key in ("ours", "more", "freeform", "nowhere")] == [
        "Game",
        "More",
        built_in,
        "nowhere",
    ]
    press.save("words.toml", '[labels]\nfreeform = "Tale"')
    assert press.writer().label("freeform") == "Tale"


def test_a_problem_is_worded_with_its_quote_kept_inert(press):
    press.save(
        "words.toml", "[problems]\nfar = \"[b]{{ key }}[/b]: {{ quote }} ({{ readings | listed('or') }})\""
    )
    problem = Problem("far", "[i]{{ 1 }}", ("move 1", "move 2"), {"key": 7})
    assert press.writer().problem(problem) == "7: [i]{{ 1 }} (move 1 or move 2)"
    assert press.post("{{ problem(it) }}", it=problem) == "[b]7[/b]: (i){{ 1 }} (move 1 or move 2)"


def test_a_missing_phrase_is_named(press):
    with pytest.raises(PbpError, match="nowhere"):
        press.writer().phrase("problems", "nowhere")


def test_a_compiled_template_speaks_of_each_games_own_people(press):
    source = "{{ 'a' | name('dative') }}, {{ 'a' | verb('бросил', 'бросила') }}"
    assert press.plain(source, "ru", [Person("a", "Ваня")]) == "Ване, бросил"
    assert press.plain(source, "ru", [Person("a", "Саша", "f")]) == "Саше, бросила"
    assert press.plain(source, "ru", [Person("a", "чудовище")]) == "чудовищу, бросило"
    assert press.plain(source, "en", [Person("a", "Ваня\n")]) == "Ваня, бросил"


def test_plurals(press):
    source = "{% for n in numbers %}{{ n | plural(*forms) }} {% endfor %}"
    numbers = [0, 1, 2, 5, 11, 21, 112, -1]
    assert press.plain(source, "ru", numbers=numbers, forms="abc") == "c a b c c a c a"
    assert press.plain(source, "en", numbers=numbers, forms="ab") == "b a b b b b b a"


@pytest.mark.parametrize(
    ("language", "zone", "expected"),
    [
        ("en", UTC, "Monday, 4 January, 21:00 UTC"),
        ("ru", ZoneInfo("Europe/Moscow"), "вторник, 5 января, 00:00 (Москва, UTC+3)"),
        ("en", ZoneInfo("America/St_Johns"), "Monday, 4 January, 17:30 (St. John’s, UTC-3:30)"),
        ("en", ZoneInfo("Etc/GMT-2"), "Monday, 4 January, 23:00 UTC+2"),
    ],
)
def test_when(press, language, zone, expected):
    press.save("a.j2", "{{ moment | when }}", language)
    assert (
        press.writer(language, zone=zone).plain("a.j2", moment=datetime(2027, 1, 4, 21, tzinfo=UTC))
        == expected
    )


def test_lists_and_percents(press):
    chances = [Fraction(0), Fraction(1, 999), Fraction(5, 8), Fraction(998, 999), Fraction(1)]
    assert press.plain("{{ all | map('percent') | listed }}", all=chances) == "0%, <1%, 63%, >99% and 100%"
    assert press.plain("{{ 'ab' | listed }}; {{ 'a' | listed }}{{ [] | listed }}", "ru") == "a и b; a"


def test_english_loads_no_russian_dictionary(press):
    press.save("a.j2", "{{ 'Ваня' | name('dative') }} {{ 'Ваня' | verb('he', 'she') }}")
    script = (
        "import pathlib, sys; from pbp.render.writer import Writer;"
        "print(Writer('en', game='x', people=(), folders=[pathlib.Path(sys.argv[1])]).plain('a.j2') > '',"
        "'pymorphy3' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, press.folder], text=True) == "True False\n"
