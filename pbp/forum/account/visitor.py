"""Who we are on a forum: a guest, or the GM, who must never be shown a guest's view."""

from collections.abc import Callable
from typing import TypeVar

from pbp.forum.account.forms import Submission
from pbp.forum.account.login import Login
from pbp.forum.errors import NotAThread
from pbp.forum.http.cache import Cache
from pbp.forum.http.credentials import Credentials
from pbp.forum.http.exchange import Reply, host_of
from pbp.forum.http.gateway import Gateway, ServerTrouble
from pbp.forum.pages.account_page import AccountPage, refuse_status, whole_page
from pbp.forum.pages.page import read_page
from pbp.forum.posts import Page
from pbp.forum.profiles.account_profile import Account, load_account
from pbp.forum.profiles.reading_profile import Profile, Profiles
from pbp.forum.profiles.selectors import every
from pbp.forum.text.hints import ReadingHints
from pbp.messages import Setting, _

_CURED_BY_LOGIN = ("login", "no access", "missing", "unknown engine")

Seen = TypeVar("Seen")


class Visitor:
    def __init__(
        self,
        gateway: Gateway,
        thread_url: str,
        hints: ReadingHints,
        credentials: Credentials | None,
        cache: Cache,
    ) -> None:
        self.gateway, self.thread_url, self.hints = gateway, thread_url, hints
        self.credentials = credentials
        self.profiles = hints.profiles or Profiles()
        self.engine = hints.engine or ""
        self.login = Login(gateway, credentials, cache) if credentials else None
        self._accounts: dict[str, Account] = {}
        self._seen_as_member = False

    @property
    def own_name(self) -> str:
        """With cookies alone it is the GM's, which heads the roster."""
        return (self.credentials and self.credentials.username) or next(iter(self.hints.authors), "")

    @property
    def profile(self) -> Profile:
        return self.profiles.named(self.engine)

    @property
    def account(self) -> Account:
        return self._account(self.engine)

    def _account(self, engine: str) -> Account:
        if engine not in self._accounts:
            self._accounts[engine] = load_account(engine, self.profiles.folder)
        return self._accounts[engine]

    def page(self, url: str) -> Page:
        """A page of a thread, as the GM sees it if a login is set."""
        page, reply = self._visit(url, self._read)
        # A notice of other people's messages is not ours to store.
        if not (
            self.login
            and self.account.inbox_notice
            and AccountPage.of(reply).signs(self.account.inbox_notice)
        ):
            self.gateway.keep(reply)
        return page

    def account_page(self, url: str) -> AccountPage:
        """Any other whole page, which only a member can see. `url` is relative to the thread's."""
        return self._visit(self.account.address(url, self.thread_url), whole_page)[0]

    def get(self, url: str) -> Reply:
        try:
            return self.gateway.get(url)
        except ServerTrouble as trouble:
            # Some bot checks come as HTTP 503.
            if trouble.reply.body.strip() and AccountPage.of(trouble.reply).refusal().cause == "bot check":
                raise NotAThread("bot check") from None
            raise

    def submit(self, submission: Submission) -> Reply:
        return self.gateway.post(submission.url, submission.fields, submission.headers)

    def wait_as_a_person_would(self) -> None:
        if self.account.form_delay:
            self.gateway.sleep(self.account.form_delay)

    def _read(self, reply: Reply) -> Page:
        page = read_page(reply.body, reply.url, self.hints, reply.charset)
        self.engine = page.engine
        return page

    def _visit(self, url: str, read: Callable[[Reply], Seen]) -> tuple[Seen, Reply]:
        for logged_in_afresh in (False, True):
            reply, refusal = self.get(url), None
            try:
                refuse_status(reply)
                seen = read(reply)
            except NotAThread as error:
                refusal = error
                self.engine = self.engine or self._engine_of(reply)
            if refusal and refusal.cause not in _CURED_BY_LOGIN:
                raise refusal
            if not self.login or self.engine == "discourse" or self._is_member(reply):
                self._seen_as_member = True
                if self.login:
                    self.login.keep()
                if refusal:
                    raise refusal
                return seen, reply
            # A bare "not found" page shows no sign of a login, and is no reason to log in again.
            if refusal and self._seen_as_member and reply.status == 404:
                raise refusal
            if logged_in_afresh or not self.login.renew(self.account, self.thread_url):
                break
        if self.engine and self.credentials and not (self.account.login_url or self.credentials.cookies):
            raise _no_password_login(self.engine)
        raise _guest(refusal) if self.gateway.owns(reply.url) else _elsewhere(host_of(reply.url))

    def _is_member(self, reply: Reply) -> bool:
        """A logout link inside a post proves nothing: anyone can type one."""
        page = _parsed(reply)
        if not page:
            return False
        posts = set(every(page.tree, self.profile.post) if self.engine else ())
        return any(posts.isdisjoint(sign.iterancestors()) for sign in page.signs(self.account.member))

    def _engine_of(self, reply: Reply) -> str:
        """From a page that holds no posts."""
        page = _parsed(reply)
        signs = ((name, self._account(name).detect) for name in self.profiles.names())
        return next((name for name, sign in signs if page and page.signs(sign)), "")


def _parsed(reply: Reply) -> AccountPage | None:
    try:
        return AccountPage.of(reply)
    except NotAThread:
        return None


def _guest(refusal: NotAThread | None) -> NotAThread:
    # A bare error page looks the same to a member and to a guest.
    if refusal and refusal.cause != "login":
        return NotAThread(
            refusal.cause,
            refusal,
            _("If your browser shows the page, pbp's login or cookies may have expired."),
        )
    return NotAThread(
        "login",
        _(
            "The forum treats pbp as a guest although a login is set, so nothing was read. Export "
            "fresh cookies from your browser, or check the login."
        ),
    )


def _elsewhere(host: str) -> NotAThread:
    return NotAThread(
        "login",
        _(
            "The address leads to another site ({host}), where pbp sends no login. If the forum lives "
            "there, use the address that your browser shows; otherwise export fresh cookies.",
            host=host,
        ),
    )


def _no_password_login(engine: str) -> NotAThread:
    return NotAThread(
        "login",
        _(
            "pbp cannot log in to {engine} forums with a password, so they treat it as a guest. Leave "
            "{login} empty, and if the thread is for members only, give {cookies}.",
            engine=engine,
            login=Setting("forum.login"),
            cookies=Setting("forum.cookies"),
        ),
    )
