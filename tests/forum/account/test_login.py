"""Password logins, on the phpBB look-alike."""

import traceback

import pytest

from pbp.errors import PbpError
from pbp.forum.client import engine_can
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.credentials import Cookie, Credentials
from pbp.messages import Audience
from tests import fake_pages
from tests.fake_forum import Answer, FakeForum, LoopbackServer
from tests.forum.visits import as_gm, requests_to, stored_in, visit

LOGIN = "POST /ucp.php?mode=login"


def answer_login_with(fake, page):
    serve = fake.respond
    fake.respond = lambda request: Answer(page) if request.method == "POST" else serve(request)


@pytest.mark.parametrize("members_only", [False, True])
def test_a_login_is_reused_and_renewed(fake, tmp_path, members_only):
    fake.members_only = members_only
    as_gm(fake, cache=tmp_path).thread(), as_gm(fake, cache=tmp_path).thread()
    assert len(requests_to(fake, LOGIN)) == 1
    fake.end_sessions()
    assert len(as_gm(fake, cache=tmp_path).thread()) == 1
    assert len(requests_to(fake, LOGIN)) == 2
    assert not any(fake.password("gm").encode() in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("worded", [True, False])
def test_a_wrong_password_is_tried_once_until_it_changes(fake, tmp_path, worded):
    if not worded:
        fake.fail("login page", when="POST")
    for _ in range(3):
        with pytest.raises(ForumError, match="refused the password"):
            visit(fake.thread_url, Credentials("gm", "wrong"), cache=tmp_path).thread()
    assert len(requests_to(fake, LOGIN)) == 1
    assert as_gm(fake, cache=tmp_path).thread()


@pytest.mark.parametrize("fault", ["429", "500", "bot check"])
def test_trouble_at_login_is_not_a_wrong_password(fake, tmp_path, fault):
    fake.fail(fault, when="POST")
    with pytest.raises(ForumError, match=r"rate limit|500|bot check"):
        as_gm(fake, cache=tmp_path).thread()
    assert as_gm(fake, cache=tmp_path).thread()


def test_a_captcha_stops_before_the_password_is_sent(fake):
    fake.login_extra = '<input name="confirm_code">'
    with pytest.raises(ForumError, match="CAPTCHA"):
        as_gm(fake).thread()
    assert not requests_to(fake, "POST")


def test_fresh_cookies_outrank_a_kept_login_and_stale_ones_are_an_error(fake, tmp_path):
    as_gm(fake, cache=tmp_path).thread()
    fake.end_sessions()
    as_gm(fake).thread()
    cookies = (Cookie("127.0.0.1", "/", False, None, *fake.log[-1].headers["Cookie"].split("=")),)
    assert visit(fake.thread_url, Credentials("gm", "old", cookies=cookies), cache=tmp_path).thread()
    fake.end_sessions()
    with pytest.raises(NotAThread, match="guest"):
        visit(fake.thread_url, Credentials(cookies=cookies)).thread()


def test_a_gm_adjusts_the_account_profile(tmp_path):
    assert engine_can("phpbb") and not engine_can("fluxbb")
    (tmp_path / "profiles").mkdir()
    (tmp_path / "profiles/phpbb.toml").write_text('[account]\nreply_url = ""')
    assert not engine_can("phpbb", tmp_path)
    (tmp_path / "profiles/phpbb.toml").write_text('[account]\nrepy_url = ""')
    with pytest.raises(PbpError, match="reply_url"):
        engine_can("phpbb", tmp_path)


@pytest.mark.parametrize(
    "page",
    [
        fake_pages.frame("Code", '<input autocomplete="one-time-code">', None),
        fake_pages.frame("Code", '<input name="token-otp_token">', None),
        fake_pages.login("Too many attempts.", extra='<div class="g-recaptcha"></div>'),
    ],
)
def test_a_second_factor_or_a_late_captcha_stops_with_advice_and_is_not_pressed(fake, tmp_path, page):
    answer_login_with(fake, page)
    for _ in range(2):
        with pytest.raises(ForumError, match=r"CAPTCHA or a second factor.*cookies\.txt"):
            as_gm(fake, cache=tmp_path).thread()
    assert len(requests_to(fake, LOGIN)) == 1


def test_a_forgot_password_button_is_no_second_factor(fake):
    answer_login_with(fake, fake_pages.login("Wrong.", extra='<input type="submit" name="forgotpassword">'))
    with pytest.raises(ForumError, match="refused the password"):
        as_gm(fake).thread()


def test_a_password_given_anew_is_really_tried(fake, tmp_path):
    as_gm(fake, cache=tmp_path).thread()
    for attempts in (2, 3):
        mistyped = visit(fake.thread_url, Credentials("gm", "wrong"), cache=tmp_path)
        with pytest.raises(ForumError, match="refused the password"):
            mistyped.log_in()
        assert len(requests_to(fake, LOGIN)) == attempts


@pytest.mark.parametrize("lead", [0, 290])
def test_a_password_that_the_forum_echoes_reaches_no_error_and_no_file(fake, tmp_path, lead):
    password = fake.password("gm")
    answer_login_with(fake, fake_pages.login(f"{'x' * lead} {password} is wrong."))
    with pytest.raises(ForumError) as error:
        as_gm(fake, cache=tmp_path).thread()
    told = "".join(traceback.format_exception(error.value)) + error.value.worded(Audience("ru"))
    assert password[:7] not in told + stored_in(tmp_path)


def test_a_guests_kept_page_does_not_answer_for_a_members(fake, tmp_path):
    serve = fake.respond

    def by_date(request):
        if "If-Modified-Since" in request.headers:
            return Answer(b"", 304)
        answer = serve(request)
        if answer.headers.pop("ETag", None):
            answer.headers["Last-Modified"] = "Fri, 01 Jan 2021 00:00:00 GMT"
        return answer

    fake.respond = by_date
    visit(fake.thread_url, cache=tmp_path).thread()
    assert as_gm(fake, cache=tmp_path).thread() == as_gm(fake, cache=tmp_path).thread()
    assert fake.log[-1].status == 304


def test_a_login_form_that_leads_elsewhere_is_not_sent(fake):
    with LoopbackServer(lambda request: Answer("Thanks")) as other:
        serve, page = fake.respond, fake_pages.login().replace('action=".', f'action="{other.url}')
        fake.respond = lambda request: Answer(page) if "login" in request.path else serve(request)
        with pytest.raises(ForumError, match="another address"):
            as_gm(fake).thread()
    assert other.log == []


def test_a_forum_that_has_moved_gets_no_password_at_its_new_address(fake):
    with LoopbackServer(lambda request: Answer("", 301, {"Location": fake.url + request.path})) as old:
        for credentials in (Credentials("gm", fake.password("gm")), Credentials(cookies=())):
            with pytest.raises(ForumError, match=fake.url.removeprefix("http://")):
                visit(f"{old.url}/viewtopic.php?t=1", credentials).thread()
    assert not requests_to(fake, "POST")


def test_a_kept_login_is_not_sent_to_another_forum(fake, tmp_path):
    as_gm(fake, cache=tmp_path).thread()
    with FakeForum() as other:
        other.add("gm", "Welcome")
        as_gm(other, cache=tmp_path).thread()
    assert "Cookie" not in other.log[0].headers
