"""Every post once, or an error; and no more requests than that needs."""

from dataclasses import replace

import pytest

from pbp.forum.client import Bookmark
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.pages.whole_thread import ThreadReader
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.reading_profile import Profiles
from tests.fake_forum import BOT_CHECK, Answer
from tests.forum.visits import HINTS, as_gm, ids, requests_to, visit


def fill(fake, total):
    for number in range(total - len(fake.posts)):
        fake.add("Маша", f"Post {number}")


def bookmark(fake, place):
    start = place // fake.page_size * fake.page_size
    return Bookmark(fake.posts[place].id, f"{fake.thread_url}&start={start}")


@pytest.mark.parametrize("size", [1, 7, 25, 50])
@pytest.mark.parametrize("address", ["t=1", "t=1&start=21", "p=176#p176"])
def test_any_page_size_and_any_address_give_the_whole_thread(fake, size, address):
    fill(fake, 27)
    fake.page_size = size
    assert ids(visit(f"{fake.url}/viewtopic.php?{address}").thread()) == ids(fake.posts)


@pytest.mark.parametrize("pages", [1, 4])
@pytest.mark.parametrize("login", [False, True])
def test_a_quiet_poll_of_2000_posts_fetches_the_open_turns_pages(fake, tmp_path, pages, login):
    fill(fake, 2000)
    first = 2000 - 10 * pages
    since, known = bookmark(fake, first + 9), ids(fake.posts[first + 10 :])
    for extra in (int(login), 0):  # With a cold cache, and then with a warm one.
        fake.log.clear()
        forum = as_gm(fake, cache=tmp_path) if login else visit(fake.thread_url, cache=tmp_path)
        assert ids(forum.thread(since=since, known=known)) == ids(fake.posts[first:])
        assert len(requests_to(fake, "viewtopic")) == pages + extra
    assert [request.status for request in fake.log] == [304] * pages


@pytest.mark.parametrize("deleted", [slice(1, 4), slice(1, 25), slice(30, 31), slice(20, 35)])
def test_deletions_that_move_or_take_the_bookmark_lose_nothing_after_it(fake, deleted):
    fill(fake, 40)
    since = bookmark(fake, 30)
    del fake.posts[deleted]
    posts = ids(visit(fake.thread_url).thread(since=since))
    assert posts == ids(fake.posts)[-len(posts) :]
    assert set(posts) >= {post.id for post in fake.posts if int(post.id) >= int(since.post_id)}


@pytest.mark.parametrize("known", [0, 5, 15, 25])
@pytest.mark.parametrize("moment", [2, 3])
def test_a_deletion_in_mid_read_hides_no_other_post(fake, known, moment):
    fill(fake, 25)
    standing = ids(fake.posts)
    fake.before = lambda request: len(fake.log) == moment and fake.delete(standing[3])
    assert ids(visit(fake.thread_url).thread(known=standing[:known])) == ids(fake.posts)


def test_a_post_is_believed_deleted_only_after_a_second_reading(fake):
    fill(fake, 3)
    known, hidden = ids(fake.posts), fake.posts.pop()
    fake.before = lambda request: len(fake.log) == 2 and fake.posts.append(hidden)
    assert ids(visit(fake.thread_url).thread(known=known)) == known


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("404", "do not follow on"),
        ("first page", "do not follow on"),
        ("500", "HTTP 500"),
        ("429", "rate limit"),
        ("half page", "partial"),
        ("cut off", "cut short"),
        ("redirect loop", "loop"),
        ("login page", "login page"),
        ("bot check", "bot check"),
    ],
)
def test_a_failed_next_page_is_a_named_error_and_never_a_short_thread(fake, fault, words):
    fill(fake, 25)
    fake.fail(fault, times=None, when="start=10")
    with pytest.raises(ForumError, match=words):
        visit(fake.thread_url).thread()


@pytest.mark.parametrize("fault", ["404", "first page", "500", "429", "cut off", "lost request"])
def test_a_passing_fault_is_ridden_out(fake, fault):
    fill(fake, 25)
    fake.fail(fault, when="start=10")
    assert ids(visit(fake.thread_url).thread()) == ids(fake.posts)


def walk(*pages, since=None):
    def fetch(url):
        place = int(url)
        posts = tuple(Post(str(number), "Маша") for number in pages[place])
        following = str(place + 1) if place + 1 < len(pages) else None
        return Page("any", posts, following, str(place - 1) if place else None)

    return [int(post.id) for post in ThreadReader(fetch, "0", ()).posts(since)]


def test_a_first_post_pinned_to_every_page_comes_once():
    assert walk([1, 4, 6], [1, 8, 11], [1, 15]) == [1, 4, 6, 8, 11, 15]
    assert walk([1, 4, 6], [1, 8, 11], [1, 15], since=Bookmark("8", "2")) == [1, 8, 11, 15]


def test_a_page_of_deleted_posts_alone_is_passed_over():
    assert walk([1, 4], [], [9], []) == [1, 4, 9]
    assert walk([1, 4], [], [9], since=Bookmark("6", "1")) == [9]
    with pytest.raises(NotAThread):
        walk([], [])


def test_a_notice_among_the_posts_is_no_post(fake):
    fill(fake, 12)
    serve = fake.respond

    def with_notice(request):
        answer = serve(request)
        notice = b'<div class="post"><div class="postbody"><div class="content">Buy dice!</div></div></div>'
        answer.body = answer.body.replace(b'<div id="p104"', notice + b'<div id="p104"')
        return answer

    fake.respond = with_notice
    assert [post.text for post in visit(fake.thread_url).thread()] == [post.text for post in fake.posts]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("429", "rate limit"), ("bot check", "bot check"), ("login page", "login"), ("404", "missing")],
)
def test_a_refusal_names_its_cause(fake, fault, cause):
    fake.fail(fault, times=None)
    with pytest.raises(NotAThread) as caught:
        visit(fake.thread_url).thread()
    assert caught.value.cause == cause


def test_a_bot_check_is_named_under_any_status(fake):
    fake.respond = lambda request: Answer(BOT_CHECK, 503)
    with pytest.raises(NotAThread, match="bot check"):
        visit(fake.thread_url).thread()


@pytest.mark.parametrize("fault", ["half page", "first page", "login page"])
def test_a_spoilt_page_is_not_kept_for_the_next_run(fake, tmp_path, fault):
    fill(fake, 25)
    fake.fail(fault, times=None, when="start=10")
    with pytest.raises(ForumError):
        visit(fake.thread_url, cache=tmp_path).thread()
    fake.mend()
    assert ids(visit(fake.thread_url, cache=tmp_path).thread()) == ids(fake.posts)


@pytest.mark.parametrize("total", [10, 20])
def test_a_link_past_a_last_page_that_is_exactly_full_is_the_end(fake, total):
    fill(fake, total)
    fake.miscount = 1
    assert ids(visit(fake.thread_url).thread()) == ids(fake.posts)


def test_a_last_page_that_fails_is_not_taken_for_the_end(fake):
    fill(fake, 15)
    fake.fail("404", times=None, when="start=10")
    with pytest.raises(ForumError, match="do not follow on"):
        visit(fake.thread_url).thread()


@pytest.mark.parametrize("override", [True, False])
@pytest.mark.parametrize("opening", [0, 1, 9, 10, 14])
@pytest.mark.parametrize("turned_on_at", [0, 21])
def test_a_member_who_reads_newest_first_loses_nothing_as_the_thread_grows(
    fake, tmp_path, override, opening, turned_on_at
):
    (tmp_path / "profiles").mkdir()
    (tmp_path / "profiles" / "phpbb.toml").write_text("[account]" if override else 'oldest_first = ""')
    since = None
    for total in (15, 20, 21, 22, 31):
        fill(fake, total)
        fake.newest_first = total >= turned_on_at
        posts = as_gm(fake, hints=replace(HINTS, profiles=Profiles(tmp_path))).thread(since=since)
        assert ids(posts)[opening - total :] == ids(fake.posts[opening:])
        since = Bookmark(fake.posts[opening].id, posts[opening - total].page)


def test_a_charset_that_only_the_header_gives_serves_a_kept_page_too(fake, tmp_path):
    fake.add("Ёж", "Иду")
    serve = fake.respond

    def in_windows_1251(request):
        answer = serve(request)
        answer.body = answer.body.decode().replace('<meta charset="utf-8">', "").encode("cp1251")
        answer.headers["Content-Type"] = "text/html; charset=windows-1251" if answer.body else ""
        return answer

    fake.respond = in_windows_1251
    for status in (200, 304):
        post = visit(fake.thread_url, cache=tmp_path).thread()[-1]
        assert (post.author, post.words, fake.log[-1].status) == ("Ёж", "Иду", status)
