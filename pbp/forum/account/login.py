"""A login that is reused between runs, and renewed through the forum's own form."""

import hashlib
from functools import cached_property

from pbp.forum.account.forms import Screen, refuse_status, whole_screen, within
from pbp.forum.account.sending import forum_says
from pbp.forum.errors import LOG_IN_AGAIN, ForumError
from pbp.forum.http.cache import Cache
from pbp.forum.http.credentials import Cookie, Credentials
from pbp.forum.http.exchange import joined
from pbp.forum.http.gateway import Gateway
from pbp.forum.profiles.account_profile import Account, found
from pbp.messages import Setting, _

_CAPTCHA = ".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha"
_SECOND_FACTOR = (
    '[autocomplete="one-time-code"], input[name^="otp"], input[name*="totp"], input[name*="-otp"], '
    'input[name*="_otp"], input[name^="tfa"], input[name*="2fa"]'
)


class Login:
    def __init__(self, gateway: Gateway, credentials: Credentials, cache: Cache) -> None:
        self._gateway, self._credentials, self._cache = gateway, credentials, cache
        self._given = {(cookie.name, cookie.value) for cookie in credentials.cookies}
        # A fresh export of cookies makes a new owner, and so outranks what was kept.
        export = hashlib.sha256(repr(sorted(self._given)).encode()).hexdigest()
        self._owner = f"{gateway.origin.host}:{gateway.origin.port} {credentials.username} {export}"
        gateway.viewer = self._owner
        kept = [Cookie(*cookie) for cookie in cache.note("login", self._owner) or ()]
        renewed = {cookie.name for cookie in kept}
        gateway.set_cookies([*(one for one in credentials.cookies if one.name not in renewed), *kept])

    def keep(self) -> None:
        """Only what the forum has set: some replace a browser's cookie, and stop taking the old one."""
        cookies = [list(one) for one in self._gateway.cookies() if (one.name, one.value) not in self._given]
        self._cache.set_note("login", self._owner, cookies)

    def forget(self) -> None:
        self._cache.set_note("refusal", self._owner, None)
        self._cache.set_note("login", self._owner, None)
        self._gateway.set_cookies(self._credentials.cookies)

    def renew(self, account: Account, thread_url: str) -> bool:
        """False if there is no password, or no form that takes one."""
        username, password = self._credentials.username, self._credentials.password
        if not (username and password and account.login_url):
            return False
        # Trying a refused password again on every run would soon lock the account.
        if (refused := self._cache.note("refusal", self._owner)) and refused[0] == self._fingerprint:
            raise self._refusal(refused[1])
        typed = {account.username_field: username, account.password_field: password}
        for _try in range(2):
            answer = self._submit(account, joined(thread_url, account.login_url), typed)
            if answer.refresh or answer.find(account.member):
                return True
            said = answer.words(account.errors, password)
            if not found(account.stale, said or answer.words(account.notice)):
                self._judge(account, answer, said)
                return True
        raise ForumError(_("The forum twice called its own login form out of date. Try again later."))

    def _submit(self, account: Account, url: str, typed: dict[str, str]) -> Screen:
        screen = whole_screen(self._gateway.get(url))
        form = screen.form_with(account.password_field)
        if form is None:
            if screen.find(account.member):
                return screen
            raise screen.refusal()
        if _has_captcha(screen, account):
            raise _needs_a_person()
        if account.form_delay:
            self._gateway.sleep(account.form_delay)
        filled = screen.filled(form, account, typed, account.login_button)
        reply = self._gateway.post(filled.url, filled.fields, filled.headers)
        if reply.location:
            return whole_screen(self._gateway.get(reply.location))
        refuse_status(reply)
        return whole_screen(reply)

    def _judge(self, account: Account, answer: Screen, said: str) -> None:
        """A page that neither refuses nor shows a member may be a site's front page: the thread will tell."""
        if answer.find(_SECOND_FACTOR) or _has_captcha(answer, account):
            words = None
        elif said or answer.form_with(account.password_field) is not None:
            words = said
        else:
            return
        self._cache.set_note("refusal", self._owner, [self._fingerprint, words])
        raise self._refusal(words)

    def _refusal(self, said: str | None) -> ForumError:
        """`said` is None where the forum asked for more than a password."""
        return _needs_a_person() if said is None else _wrong_password(self._credentials.username or "", said)

    @cached_property
    def _fingerprint(self) -> str:
        password = (self._credentials.password or "").encode(errors="replace")
        return hashlib.scrypt(password, salt=self._owner.encode(), n=2**14, r=8, p=1).hex()


def _has_captcha(screen: Screen, account: Account) -> bool:
    form = screen.form_with(account.password_field)
    return form is not None and bool(within(form, account.captcha) or within(form, _CAPTCHA))


def _needs_a_person() -> ForumError:
    return ForumError(
        _(
            "The forum's login asks for a CAPTCHA or a second factor, which pbp does not work around. "
            "Log in with your browser and give pbp its cookies.txt ({setting}).",
            setting=Setting("forum.cookies"),
        )
    )


def _wrong_password(username: str, said: str) -> ForumError:
    return ForumError(
        _(
            "The forum refused the password of {username}, and pbp will not try it again until you "
            "give it anew.",
            username=username,
        ),
        LOG_IN_AGAIN,
        forum_says(said) if said else "",
    )
