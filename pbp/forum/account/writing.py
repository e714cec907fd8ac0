"""One attempt at a reply or a private message, through the forum's own form."""

import re
from collections.abc import Mapping

from pbp.forum.account.forms import filled, longest
from pbp.forum.account.sending import Outcome, Refused, Taken, deliver, forum_says, held
from pbp.forum.account.visitor import Visitor
from pbp.forum.errors import ForumError, NotAThread
from pbp.forum.http.exchange import Reply
from pbp.forum.pages.account_page import AccountPage, attribute, within
from pbp.forum.profiles.account_profile import Account, found
from pbp.messages import _


def try_reply(visitor: Visitor, subject: str, text: str) -> Outcome:
    account = visitor.account
    page = visitor.account_page(account.reply_url.replace("{topic}", _topic(visitor)))
    return _send(
        visitor, page, account.text_field, {account.subject_field: subject, account.text_field: text}
    )


def try_message(visitor: Visitor, to: str, subject: str, text: str) -> Outcome:
    account = visitor.account
    quoted = account.recipient_form != "{name}"
    if "\n" in to or ('"' in to if quoted else "," in to and not account.recipient_button):
        raise ForumError(
            _('The forum would take "{to}" for several recipients. Send the message yourself.', to=to)
        )
    page, typed = (
        visitor.account_page(account.message_url),
        {account.subject_field: subject, account.message_field: text},
    )
    if not account.recipient_button:
        return _send(
            visitor,
            page,
            account.message_field,
            typed | {account.recipient_field: account.recipient_form.replace("{name}", to)},
        )
    form = page.form_with(account.recipient_field)
    if form is None:
        return _declined(account, page)
    visitor.wait_as_a_person_would()
    added = AccountPage.of(
        visitor.submit(filled(page, form, account, {account.recipient_field: to}, account.recipient_button))
    )
    if added.words(account.errors):
        return _declined(account, added)
    return _send(visitor, added, account.message_field, typed)


def _topic(visitor: Visitor) -> str:
    account = visitor.account
    topic = found(account.topic, visitor.thread_url)
    if account.topic and not topic:
        links = visitor.account_page(visitor.thread_url).find(account.topic_link)
        topic = next(filter(None, (found(account.topic, attribute(link, "href")) for link in links)), None)
        if not topic:
            raise NotAThread("missing")
    return topic or ""


def _send(visitor: Visitor, page: AccountPage, field: str, typed: Mapping[str, str]) -> Outcome:
    account, form = visitor.account, page.form_with(field)
    if form is None:
        return _declined(account, page)
    typed = {
        name: value[: longest(form, name)] if name == account.subject_field else value
        for name, value in typed.items()
    }
    submission = filled(page, form, account, typed, account.send_button)
    visitor.wait_as_a_person_would()
    outcome = deliver(lambda: visitor.submit(submission), lambda reply: _judge(visitor, reply, field))
    if outcome == Taken() and within(form, account.held_form):
        raise held()
    return outcome


def _judge(visitor: Visitor, reply: Reply, field: str) -> Outcome:
    account = visitor.account
    page = None if reply.location else AccountPage.of(reply)
    if onward := reply.location or (page and page.refresh):
        if account.login_url and account.login_url.removeprefix("{site}") in onward:
            return Refused(NotAThread("login"), 0)
        if reply.status in (301, 307, 308):  # The form has moved, which says nothing of what became of it.
            return Taken(forum_says(f"HTTP {reply.status}"))
        if found(account.held_url, onward) or (
            account.held and AccountPage.of(visitor.gateway.get(onward)).find(account.held)
        ):
            raise held()
        return Taken()
    assert page
    said = page.words(account.errors) or page.words(account.notice)
    if found(account.duplicate, said):
        return Taken()
    if page.words(account.errors) or found(account.stale, said) or found(account.flood, said):
        return _declined(account, page)
    if page.form_with(account.password_field) is not None or (reply.status == 403 and not said):
        refusal = page.refusal()
        return Refused(refusal, None if refusal.cause == "bot check" else 0)
    if page.form_with(field) is not None:  # Someone posted meanwhile, and the forum offers a review.
        return Refused(_asked_again(), 0)
    if said and reply.status >= 400:
        return _declined(account, page)
    return Taken(forum_says(said) if said else page.refusal())


def _asked_again() -> ForumError:
    return ForumError(
        _("The forum keeps showing its form again, as it does while others are posting. Try again later.")
    )


def _declined(account: Account, page: AccountPage) -> Refused:
    said = page.words(account.errors) or page.words(account.notice)
    if not said:
        return Refused(page.refusal())
    if found(account.flood, said):
        stated = re.search(r"(\d{1,3}) (?:more )?(?:second|секунд)", said)
        return Refused(forum_says(said), int(stated[1]) + 1 if stated else account.flood_wait)
    return Refused(forum_says(said), 1 if found(account.stale, said) else None)
