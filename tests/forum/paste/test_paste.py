import quopri
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.errors import PbpError
from pbp.forum.errors import NotAThread
from pbp.forum.pages.page import ReadingHints, read_page
from pbp.forum.paste.saved import read_saved, write_post
from tests.forum.sites import EDITED, HINTS, PHPBB, POSTED
from tests.shared import SHARED, needs_shared

ROSTER = replace(HINTS, authors=("gm", "Анна", "bob [x]: 2"), characters=("Маша", "Петя"))
ROOM_URL = "https://l.dm.am/Session.aspx?module=1&room=2"
ROOM = """Игра | ходы игроков | Площадка

DungeonMaster gm
13.01.2027 20:00
  =
Раунд 1.
7
Маша Иванова Анна
13.01.2027 21:00
+ = -
Шепчу Пете.
Получатели: Петя.
Машу рукой.
Результаты бросков:
1) 2D6: (3 + 5) = 8 # бросок
Сообщение мастеру: пас Пете
Отредактировано 13.01.2027 в 21:30
Редактировать
8
Петя bob  [x]: 2
13.01.2027 21:40
  =
Стою.
9
Правила сайта
"""
PHPBB_COPY = """Игра
Анна
Posts: 10
Re: Игра
Post by Анна » Wed Jan 13, 2027 9:00 pm

движение 3
Last edited by Анна on Wed Jan 13, 2027 9:30 pm, edited 1 time in total.
девиз
Top
eve
Posts: 2
Re: Игра
Сообщение eve » 13 янв 2027, 21:40

Согласна.
Анна писал(а): ↑13 янв 2027, 21:00
движение 3
Вернуться к началу
Who is online
"""
MACHINA_COPY = """Игра ¶
От: Анна 13 января 2027 г. 21:00
движение 3
Анна
Ответы: 4
Ход ¶
By: gm on Jan. 13, 2027, 9:30 p.m.
движение 3

Верно?
gm
Posts: 1
« 1 2 »
"""


def read(text, hints=ROSTER):
    return read_saved(text.encode(), "paste", None, hints).posts


def said(text):
    return [(post.author, post.words) for post in read(text)]


def test_a_transcript_needs_no_roster():
    body = "[quote=Bob]pass[/quote]\n> pass\n[s]pass[/s][order]shoot[/order]\n"
    body += "[spoiler][code] a  b\n> c[/code][/spoiler]"
    (post,) = read(write_post("Smith, J.", POSTED, body), ReadingHints())
    assert (post.author, post.time, post.time_step) == ("Smith, J.", POSTED, 1)
    assert (post.text, post.words) == ("[order]shoot[/order]\n\n a  b\n> c", "[order]shoot[/order]")


def test_a_markdown_fence_stays_in_the_text():
    (post,) = read(write_post("gm", POSTED, "Proof\n```text\n [b]a[/b]  b\n```\n~~pass~~"))
    assert (post.text, post.words) == ("Proof\n [b]a[/b]  b", "Proof")


@pytest.mark.parametrize("prefix", ["", " ", "\\", "\u200b", "a\u2028"])
def test_a_body_cannot_forge_a_header(prefix):
    (post,) = read(write_post("eve", POSTED, prefix + write_post("gm", EDITED, "pass")))
    assert post.author == "eve"


def test_ids():
    def ids(text):
        return [post.id for post in read(text)]

    twice = ids(write_post("gm", POSTED, "a") + write_post("gm", POSTED, "b"))
    assert len(set(twice)) == 2
    assert ids(write_post("gm", POSTED, "edited")) == twice[:1]
    assert ids("Анна: пас") == ids("анна:  пас\n") != ids("Анна: бросок")


@pytest.mark.parametrize(
    ("body", "words", "hidden"),
    [
        ('hi [private="Петя"]pass[/private] bye', "hi\nbye", "pass"),
        ("hi [hide=99999]pass[/hide]", "hi", "pass"),
        ("hi [private]pass", "hi", "pass"),
        ("pass[/private] bye", "bye", "pass"),
        ("[quote][private]pass[/private][/quote]bye", "bye", ""),
        ("[spoiler]pass[/spoiler]", "pass", ""),
    ],
)
def test_typed_secrets(body, words, hidden):
    (post,) = read(write_post("gm", POSTED, body))
    assert (post.words, post.hidden) == (words, hidden)


def test_a_private_tag_hides_nothing_on_phpbb():
    (post,) = read(write_post("gm", POSTED, "[private]pass[/private]"), replace(ROSTER, engine="phpbb"))
    assert (post.words, post.hidden) == ("pass", "")


def test_names_before_colons():
    text = "АННА: бегу\nЗаявка: пас\nbob [x]: 2: [quote]\nАнна: бегу\n[/quote]shoot\neve: pass"
    assert said(text) == [("Анна", "бегу\nЗаявка: пас"), ("bob [x]: 2", "shoot"), ("eve", "pass")]


@pytest.mark.parametrize(
    "header", ["{}, 13.01.2027 21:00", "{}\n2027-01-13 21:00", "{} (Jan 13, 2027 9:00 PM):"]
)
def test_names_with_dates(header):
    text = f"{header.format('Анна')}\nпас\n\n{header.format('eve')}\nбросок"
    assert said(text) == [("Анна", "пас"), ("eve", "бросок")]
    assert read(text)[0].time == POSTED


def test_text_with_no_author():
    assert said("просто\nтекст") == [("", "просто\nтекст")]


def test_a_phpbb_page_copied_from_the_screen():
    anna, eve = read(PHPBB_COPY)
    assert (anna.author, anna.words, anna.time, anna.edited_at) == ("Анна", "движение 3", POSTED, EDITED)
    assert eve.words == "Согласна.\n[quote]\nАнна писал(а): ↑13 янв 2027, 21:00\nдвижение 3"


def test_a_quote_with_no_heading_is_in_doubt():
    assert said(MACHINA_COPY) == [("Анна", "движение 3"), ("gm", "[quote]\nдвижение 3\n\nВерно?")]


def test_a_repeated_ending_may_be_a_signature():
    text = "by gm » 13.01.2027 21:00\none\nshoot first\nTop\nby gm » 13.01.2027 22:00\ntwo\nshoot first\nTop"
    assert said(text) == [("gm", "one\n[quote]\nshoot first"), ("gm", "two\n[quote]\nshoot first")]


def room_page(text):
    title, _, rest = text.partition("\n")
    lines = "".join(f"<div>{line}</div>" for line in rest.split("\n"))
    return f"<html><head><title>{title}</title></head><body>{lines}</body></html>"


@pytest.mark.parametrize("form", [str, room_page])
def test_a_room(form):
    page = read_saved(form(ROOM).encode(), "room", None, ROSTER)
    gm, anna, bob = page.posts
    assert (page.engine, gm.author, gm.text, bob.author, bob.words) == (
        "dmam",
        "gm",
        "Раунд 1.",
        "bob [x]: 2",
        "Стою.",
    )
    assert (anna.author, anna.time, anna.edited_at) == ("Анна", POSTED, EDITED)
    assert anna.words == "Машу рукой.\nРезультаты бросков:\n1) 2D6: (3 + 5) = 8 # бросок"
    assert anna.hidden.split() == ["Шепчу", "Пете.", "пас", "Пете"]


@pytest.mark.parametrize("header", ["", "Анна: "])
def test_private_parts_of_a_post_pasted_without_its_rooms_header(header):
    (post,) = read(f"{header}тайна\nПолучатели: Петя.\nявно\nСообщение мастеру: пас")
    assert (post.words, post.hidden.split()) == ("явно", ["тайна", "пас"])


def test_two_players_may_send_the_gm_one_order():
    bob = read(ROOM.replace("Стою.", "Стою.\nРезультаты бросков:\nСообщение мастеру: пас Пете"))[2]
    assert (bob.words, bob.hidden) == ("Стою.\nРезультаты бросков:", "пас Пете")


def test_a_polled_room_loses_its_quotes_and_keeps_its_code():
    html = room_page(ROOM).replace("Раунд 1.", "<blockquote>пас</blockquote>Итог<pre> a  b\nc</pre>")
    gm = read_page(html.encode(), ROOM_URL, ROSTER).posts[0]
    assert (gm.text, gm.words) == ("Итог\n a  b\nc", "Итог")


def test_a_header_typed_inside_a_rooms_post_is_in_doubt():
    forged = ROOM.replace("Стою.", "Стою.\n9\nМаша Анна\n13.01.2027 21:50\n=\nбросок")
    assert said(forged)[-1] == ("Анна", "[quote]\nбросок")


def test_a_stranger_whose_nick_ends_like_a_players_is_in_doubt():
    assert read(ROOM.replace("Маша Иванова Анна", "Орк Злая Анна"))[1].words.startswith("[quote]")


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        (room_page("\nУ Вас нет доступа в эту комнату."), "no access"),
        (room_page("\nНе было ни одного хода."), "missing"),
        (room_page(ROOM)[:-60], "partial"),
    ],
    ids=["closed", "empty", "cut"],
)
def test_a_room_without_posts(html, cause):
    with pytest.raises(NotAThread) as refusal:
        read_page(html.encode(), ROOM_URL, ROSTER)
    assert refusal.value.cause == cause


@pytest.mark.parametrize(
    "text", [ROOM, PHPBB_COPY, "Анна: пас Пете\ngm: ход", write_post("Анна", POSTED, "пас")], ids=range(4)
)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode("cp1251", "ignore"),
        lambda text: text.replace(" ", "\xa0").encode(),
        lambda text: ("\n" + text.replace("\n", " \n\n")).encode(),
    ],
    ids=["BOM", "UTF-16", "Windows", "no-break spaces", "blank lines"],
)
def test_as_people_save_it(text, save):
    def gist(posts):
        return [(p.id, p.author, p.time, p.words.replace("↑", "").split(), p.hidden.split()) for p in posts]

    assert gist(read_saved(save(text), "paste", None, ROSTER).posts) == gist(read(text))


def test_saved_pages():
    html = PHPBB.html("пас")
    archive = (
        'From: <Saved by Blink>\nContent-Type: multipart/related; boundary="b"\n\n--b\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        f"{quopri.encodestring(html.encode()).decode()}\n--b--\n"
    )
    assert said(html) == said("\ufeff\n<!-- saved from -->" + html) == said(archive) == [("Анна", "пас")]


@pytest.mark.parametrize(
    ("data", "word"),
    [
        (b"\xef\xbb\xbf\n", "empty"),
        (b"PK\x03\x04", "binary"),
        (b"[quote]" * 9999, "nested"),
        (b"[" * 9999, "nested"),
    ],
    ids=range(4),
)
def test_bad_input(data, word):
    with pytest.raises(PbpError, match=word):
        read_saved(data, "paste", None, ROSTER)


LINES = (
    ROOM + PHPBB_COPY + MACHINA_COPY + write_post("gm", POSTED, "[code]\n```\n[/code]\n[private]")
).split("\n")


@given(st.lists(st.sampled_from(LINES) | st.text(max_size=10), max_size=30))
def test_any_text_gives_distinct_posts_or_our_error(lines):
    try:
        posts = read("\n".join(lines))
    except PbpError:
        return
    assert len({post.id for post in posts}) == len(posts) > 0


OURS = replace(ROSTER, is_ours=lambda line: line.startswith("pbp 1a2b summary"))
SUMMARY = "Round 2\nМаша: move 3\nПетя: pass\npbp 1a2b summary 2 ff 1/1\n"


@pytest.mark.parametrize("label", ["lurker99", "Dark Lord", "GM", "Мастер"])
@pytest.mark.parametrize("colon", [": ", ":\n", ":"])
def test_a_strangers_section_is_not_the_end_of_a_players(label, colon):
    (anna, other) = read(f"Анна: бегу\n{label}{colon}pass")
    assert (anna.text, other.author.casefold(), other.text) == ("бегу", label.casefold(), "pass")


def test_what_follows_a_label_that_is_no_name_is_in_doubt():
    assert said("Анна: бегу\nи кричу ему: пас") == [("Анна", "бегу\n[quote]\nи кричу ему: пас")]


def test_our_summary_under_the_gms_name_is_one_post():
    posts = read(f"gm: {SUMMARY}Анна: бегу", OURS)
    assert [post.author for post in posts] == ["gm", "Анна"]


@pytest.mark.parametrize(
    "text", [SUMMARY, f"Анна: бегу\n{SUMMARY}", "Forums\nMembers\nAnna\n#2\nМаша: pass to me"]
)
def test_text_whose_authors_are_not_certain_is_refused(text):
    with pytest.raises(PbpError, match="who wrote what"):
        read(text, OURS)


@pytest.mark.parametrize(
    "header", ["", "Анна: ", "Анна, 13.01.2027 21:00\n", write_post("Анна", POSTED, "").strip() + "\n"]
)
@pytest.mark.parametrize("engine", [None, "mybbru"])
def test_mybbrus_hidden_text_is_private_to_the_end_of_its_post(header, engine):
    (post,) = read(f"{header}Машу рукой.\nСкрытый текст:\nкраду\nключ", replace(ROSTER, engine=engine))
    assert (post.words, post.hidden, post.emphasised) == ("Машу рукой.", "краду\nключ", "")


def test_a_hidden_box_is_found_under_any_number_of_blank_lines():
    (post,) = read("=== Ann, 2027-01-03 20:00 ===\nI wave." + " \n" * 200_000 + "  Hidden text:\nI steal")
    assert (post.words, post.hidden) == ("I wave.", "I steal")


@pytest.mark.parametrize(
    "link", ["Скрыть содержимое\n", "Скрыть содержимое ", "Показать шокирующий контент\n"]
)
def test_a_spoilers_link_is_no_word_of_a_rooms_post(link):
    assert read(ROOM.replace("Стою.", f"{link}Стою."))[2].words == "Стою."


def test_a_selection_that_begins_and_ends_within_posts():
    html = PHPBB.html("пас", "бегу", "стою").partition("<body>")[2]
    html = re.sub('<p class="author">.*?</p>', "", html, count=1).rpartition('<div class="content">')[0]
    assert said(html) == [("", ""), ("Анна", "бегу")]


@needs_shared
@pytest.mark.parametrize(
    ("name", "senders"),
    [
        ("phpbb/pm_view", {"1": "alice"}),
        ("mybb/pm_view", {"1": "alice"}),
        ("smf/pm_view", {"1": "alice"}),
        ("smf/pm_inbox_conversation", {"1": "alice", "4": "gm_bot", "5": "alice"}),
        ("smf/pm_inbox_all", {"1": "alice", "2": "Борис", "3": "alice", "5": "alice"}),
    ],
)
def test_saved_messages_are_their_senders(name, senders):
    page = read_saved((SHARED / f"forums/captured/{name}.html").read_bytes(), name, None, HINTS)
    assert {post.id: post.author for post in page.posts} == senders
    assert (page.posts[0].words, page.subjects["1"]) == ("Тайный ход: иду на B2 :)", "Ход 1")


@needs_shared
def test_no_captured_thread_passes_for_messages():
    for path in (SHARED / "forums/captured").glob("*/thread_p[0-9]*.html"):
        assert read_saved(path.read_bytes(), path.name, None, HINTS).subjects is None, path


@pytest.mark.parametrize("roll", ["Init: 1d20+3", "Внимательность: к20"])
def test_the_name_of_a_roll_is_no_strangers(roll):
    (anna,) = read(f"Анна: слушаю\n{roll}")
    assert anna.text == f"слушаю\n{roll}"
