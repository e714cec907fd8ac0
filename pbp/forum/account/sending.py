"""Sending exactly once: again only after a sure refusal, and never after silence."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from pbp.forum.account.outcomes import HeldForModeration, NotPosted
from pbp.forum.errors import ForumError
from pbp.forum.http.exchange import Reply, Unreachable
from pbp.forum.http.gateway import RateLimited
from pbp.forum.posts import Post
from pbp.messages import Wordable, _

ATTEMPTS = 5
LONGEST_WAIT = 150
LOOKING_PAUSES = (0, 2, 5, 15)


@dataclass(frozen=True)
class Taken:
    """The forum did not refuse it. `doubt` is the fault that kept us from hearing more."""

    doubt: ForumError | None = None


@dataclass(frozen=True)
class Refused:
    """Surely not taken. `retry_in` is in seconds, or None if trying again cannot help."""

    why: ForumError
    retry_in: float | None = None


Outcome = Taken | Refused


class Attempt(Protocol):
    def __call__(self) -> Outcome:
        """Raises `HeldForModeration`, or any other `ForumError` only while nothing has been sent."""


def forum_says(words: str) -> ForumError:
    return ForumError(_("The forum says: {words}", words=words))


def held() -> HeldForModeration:
    return HeldForModeration(
        _("The forum keeps the post for a moderator's approval. Do not send it again: ask a moderator.")
    )


def deliver(post: Callable[[], Reply], judge: Callable[[Reply], Outcome]) -> Outcome:
    """The one request that publishes. From here on, a fault no longer means that nothing was sent."""
    try:
        try:
            reply = post()
        except Unreachable as error:
            return Refused(error)
        except RateLimited as error:
            return Refused(error, error.seconds or 10)
        return judge(reply)
    except HeldForModeration:
        raise
    except ForumError as error:
        return Taken(error)


def post_once(attempt: Attempt, find: Callable[[], Post | None], sleep: Callable[[float], None]) -> Post:
    result = _until_taken(attempt, find, sleep)
    if isinstance(result, Post):
        return result
    doubt = result.doubt
    for pause in LOOKING_PAUSES:
        if pause:
            sleep(pause)
        try:
            if post := find():
                return post
        except HeldForModeration:
            raise
        except ForumError as error:
            doubt = error
            break
    raise _unknown(doubt, _("Look in the thread before sending it again."))


def message_once(attempt: Attempt, sleep: Callable[[float], None]) -> None:
    result = _until_taken(attempt, lambda: None, sleep)
    if isinstance(result, Taken) and result.doubt:
        raise _unknown(result.doubt, _("Look in your sent messages before sending it again."))


def _until_taken(
    attempt: Attempt, find: Callable[[], Post | None], sleep: Callable[[float], None]
) -> Post | Taken:
    attempts, waited = 0, 0.0
    try:
        while isinstance(outcome := attempt(), Refused):
            attempts += 1
            waited += outcome.retry_in or 0
            if outcome.retry_in is None or attempts == ATTEMPTS or waited > LONGEST_WAIT:
                raise outcome.why
            sleep(outcome.retry_in)
            if post := find():
                return post
    except HeldForModeration:
        raise
    except ForumError as error:
        raise NotPosted(_("Not sent."), error) from None
    return outcome


def _unknown(doubt: ForumError | None, advice: Wordable) -> ForumError:
    sent = _("It was sent, but whether the forum took it is not known.")
    return ForumError(sent, advice, doubt or "")
