"""One attempt at a reply or a private message, through the forum's own form."""

import re
from collections.abc import Mapping

from pbp.forum.account.forms import Screen
from pbp.forum.account.identity import Visitor
from pbp.forum.account.sending import Outcome, Refused, Taken, deliver, forum_says, held
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.exchange import Reply
from pbp.forum.profiles.account_profile import Account, found
from pbp.messages import _


def try_reply(visitor: Visitor, subject: str, text: str) -> Outcome:
    account = visitor.account
    screen = visitor.screen(account.reply_url.replace("{topic}", _topic(visitor)))
    return _send(
        visitor, screen, account.text_field, {account.subject_field: subject, account.text_field: text}
    )


def try_message(visitor: Visitor, to: str, subject: str, text: str) -> Outcome:
    account = visitor.account
    if "\n" in to or ("," in to and not account.recipient_button):
        raise ForumError(
            _('The forum would take "{to}" for several recipients. Send the message yourself.', to=to)
        )
    screen, typed = (
        visitor.screen(account.message_url),
        {account.subject_field: subject, account.message_field: text},
    )
    if not account.recipient_button:
        return _send(visitor, screen, account.message_field, typed | {account.recipient_field: to})
    form = screen.form_with(account.recipient_field)
    if form is None:
        return _declined(account, screen)
    visitor.wait_as_a_person_would()
    added = Screen(
        visitor.submit(screen.filled(form, account, {account.recipient_field: to}, account.recipient_button))
    )
    if added.words(account.errors):
        return _declined(account, added)
    return _send(visitor, added, account.message_field, typed)


def _topic(visitor: Visitor) -> str:
    account = visitor.account
    topic = found(account.topic, visitor.thread_url)
    if account.topic and not topic:
        links = visitor.screen(visitor.thread_url).find(account.topic_link)
        topic = next(filter(None, (found(account.topic, link.get("href", "")) for link in links)), None)
        if not topic:
            raise NotAThread("missing")
    return topic or ""


def _send(visitor: Visitor, screen: Screen, field: str, typed: Mapping[str, str]) -> Outcome:
    account, form = visitor.account, screen.form_with(field)
    if form is None:
        return _declined(account, screen)
    # A browser stops a subject at the field's length; the forum would refuse a longer one.
    for longest in form.xpath(".//input[@name=$name]/@maxlength", name=account.subject_field):
        if longest.isdecimal():
            typed = {**typed, account.subject_field: typed[account.subject_field][: int(longest)]}
    submission = screen.filled(form, account, typed, account.send_button)
    visitor.wait_as_a_person_would()
    return deliver(lambda: visitor.submit(submission), lambda reply: _judge(visitor, reply, field))


def _judge(visitor: Visitor, reply: Reply, field: str) -> Outcome:
    account = visitor.account
    screen = None if reply.location else Screen(reply)
    if onward := reply.location or (screen and screen.refresh):
        if account.login_url and account.login_url in onward:
            return Refused(NotAThread("login"), 0)
        if reply.status in (301, 307, 308):  # The form has moved, which says nothing of what became of it.
            return Taken(forum_says(f"HTTP {reply.status}"))
        if found(account.held_url, onward) or (
            account.held and Screen(visitor.gateway.get(onward)).find(account.held)
        ):
            raise held()
        return Taken()
    assert screen
    said = screen.words(account.errors) or screen.words(account.notice)
    if found(account.duplicate, said):
        return Taken()
    if screen.words(account.errors) or found(account.stale, said):
        return _declined(account, screen)
    if screen.form_with(account.password_field) is not None or reply.status == 403:
        refusal = screen.refusal()
        return Refused(refusal, None if refusal.cause == "bot check" else 0)
    if screen.form_with(field) is not None:  # Someone posted meanwhile, and the forum offers a review.
        return Refused(_asked_again(), 0)
    return Taken(forum_says(said) if said else screen.refusal())


def _asked_again() -> ForumError:
    return ForumError(
        _("The forum keeps showing its form again, as it does while others are posting. Try again later.")
    )


def _declined(account: Account, screen: Screen) -> Refused:
    said = screen.words(account.errors) or screen.words(account.notice)
    if not said:
        return Refused(screen.refusal())
    if found(account.flood, said):
        stated = re.search(r"(\d{1,3}) (?:more )?(?:second|секунд)", said)
        return Refused(forum_says(said), int(stated[1]) + 1 if stated else account.flood_wait)
    return Refused(forum_says(said), 1 if found(account.stale, said) else None)
