"""A login that is reused between runs, and renewed through the forum's own form."""

import hashlib
from functools import cached_property

from pbp.forum.account.forms import filled
from pbp.forum.account.sending import forum_says
from pbp.forum.errors import LOG_IN_AGAIN, ForumError
from pbp.forum.http.cache import Cache
from pbp.forum.http.credentials import Cookie, Credentials
from pbp.forum.http.gateway import Gateway
from pbp.forum.pages.account_page import AccountPage, refuse_status, whole_page, within
from pbp.forum.profiles.account_profile import Account, found
from pbp.messages import Setting, _

_CAPTCHA = ".g-recaptcha, .h-captcha, .cf-turnstile, .smart-captcha"
_SECOND_FACTOR = (
    '[autocomplete="one-time-code"], input[name^="otp"], input[name*="totp"], input[name*="-otp"], '
    'input[name*="_otp"], input[name^="tfa"], input[name*="2fa"], '
    'form[action*="login/two-step"], form[action*="logintfa"]'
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

    def start_afresh(self) -> None:
        """The password is tried though it was refused before, or an older login still holds."""
        self._cache.set_note("refusal", self._owner, None)
        self._gateway.set_cookies(self._credentials.cookies)

    def name_and_password(self) -> tuple[str, str] | None:
        username, password = self._credentials.username, self._credentials.password
        if not (username and password):
            return None
        # Trying a refused password again on every run would soon lock the account.
        if (refused := self._cache.note("refusal", self._owner)) and refused[0] == self._fingerprint:
            raise self.refusal(refused[1])
        return username, password

    def refusal(self, said: str | None) -> ForumError:
        """Noted, so that it is not asked for again. `said` is None where a password is not enough."""
        self._cache.set_note("refusal", self._owner, [self._fingerprint, said])
        return _needs_a_person() if said is None else _wrong_password(self._credentials.username or "", said)

    def renew(self, account: Account, thread_url: str) -> bool:
        """False if there is no password, or no form that takes one."""
        if not (given := account.login_url and self.name_and_password()):
            return False
        typed = dict(zip((account.username_field, account.password_field), given, strict=True))
        for _try in range(2):
            answer = self._submit(account, account.address(account.login_url, thread_url), typed)
            if answer.refresh or answer.signs(account.member):
                return True
            said = answer.words(account.errors, given[1])
            if not found(account.stale, said or answer.words(account.notice)):
                self._judge(account, answer, said)
                return True
        raise ForumError(_("The forum twice called its own login form out of date. Try again later."))

    def _submit(self, account: Account, url: str, typed: dict[str, str]) -> AccountPage:
        page = whole_page(self._gateway.get(url))
        form = page.form_with(account.password_field)
        if form is None:
            if page.signs(account.member):
                return page
            raise page.refusal()
        if _has_captcha(page, account):
            raise _needs_a_person()
        if account.form_delay:
            self._gateway.sleep(account.form_delay)
        submission = filled(page, form, account, typed, account.login_button)
        reply = self._gateway.post(submission.url, submission.fields, submission.headers)
        if reply.location:
            return whole_page(self._gateway.get(reply.location))
        # SMF and XenForo give some of their own refusals an error's status.
        if not (
            reply.body.strip()
            and AccountPage.of(reply).words(f"{account.errors}, {account.notice}".strip(", "))
        ):
            refuse_status(reply)
        return whole_page(reply)

    def _judge(self, account: Account, answer: AccountPage, said: str) -> None:
        """A page that neither refuses nor shows a member may be a site's front page: the thread will tell."""
        if answer.find(_SECOND_FACTOR) or _has_captcha(answer, account):
            raise self.refusal(None)
        if said or answer.form_with(account.password_field) is not None:
            raise self.refusal(said)

    @cached_property
    def _fingerprint(self) -> str:
        password = (self._credentials.password or "").encode(errors="replace")
        return hashlib.scrypt(password, salt=self._owner.encode(), n=2**14, r=8, p=1).hex()


def _has_captcha(page: AccountPage, account: Account) -> bool:
    form = page.form_with(account.password_field)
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
