"""What can go wrong with a forum."""

from typing import Literal

from pbp.errors import PbpError
from pbp.messages import ByFrontEnd, Joined, Wordable, _

Cause = Literal["login", "bot check", "rate limit", "missing", "no access", "partial", "unknown engine"]

TEACH_A_PROFILE = ByFrontEnd(terminal=_("A profile can teach pbp this forum's pages (docs/profiles.md)."))
LOG_IN_AGAIN = ByFrontEnd(terminal=_("Run `pbp login`."), desk=_("Log in under “Forum login” in “Settings”."))

_ADVICE: dict[Cause, Wordable] = {
    "login": _(
        "This is a login page, not the thread. Give pbp a forum login or your browser's cookies, "
        "or log in, save the page and import it."
    ),
    "bot check": _(
        "This is a bot check, not the thread. Open the thread in your browser, save the page and "
        "import it, or ask the forum's administrator to let pbp in."
    ),
    "rate limit": _(
        "This is a rate limit notice, not the thread: the forum wants fewer requests. Try again later."
    ),
    "missing": _("The thread is missing: the forum says that it does not exist. Check its address."),
    "no access": _("The forum gives no access to this thread. Use an account that may read it."),
    "partial": _(
        "The page is partial: it breaks off before its end, so posts may be missing. Load or save it again."
    ),
    "unknown engine": Joined(
        (
            _(
                "No posts found: this is not a thread's page, or it is from an unknown engine. Check the "
                "address, or paste the posts as text."
            ),
            TEACH_A_PROFILE,
        )
    ),
}


class ForumError(PbpError):
    """A forum could not be read or written to."""


class NotAThread(ForumError):
    """Something else came in place of a whole page of posts. Each cause has a message of its own."""

    def __init__(self, cause: Cause, *sentences: Wordable) -> None:
        super().__init__(*(sentences or (_ADVICE[cause],)))
        self.cause = cause
