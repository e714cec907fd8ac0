"""What the GM reads of the posts that neither count nor are asked about."""

from collections import Counter
from collections.abc import Iterable

from pbp.messages import Wordable, _
from pbp.referee.orders.set_aside import Reason, SetAside

_REASONS: dict[Reason, Wordable] = {
    "no_order": _("no order in it"),
    "in_public": _("posted in public, where orders do not count"),
    "replaced": _("a later order replaced it or took it in"),
    "deleted": _("deleted by its author"),
    "refused": _("you refused it"),
    "late": _("it did not surely come in time, or for this turn"),
    "after_the_end": _("written after the post that decided the turn"),
    "unclear": _("it was still unclear when orders closed"),
    "former_account": _("from the account that no longer plays this character"),
    "untagged": _("a message without the game's tag, which was not opened"),
    "before_opening": _("written before the opening post"),
}


def worded_reasons(posts: Iterable[SetAside]) -> tuple[Wordable, ...]:
    return tuple(
        _("Set aside ({count}): {reason}.", count=count, reason=_REASONS[reason])
        for reason, count in Counter(one.reason for one in posts).items()
    )
