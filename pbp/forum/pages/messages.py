"""A page of private messages, opened in the inbox or saved by the GM."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bs4 import Tag

from pbp.forum.errors import NotAThread
from pbp.forum.pages.account_page import AccountPage, attribute, within, words_of
from pbp.forum.pages.timestamps import Stamp, page_hints, stamp_of
from pbp.forum.posts import Page, Post, number
from pbp.forum.profiles.account_profile import Account, found, load_account, selector
from pbp.forum.profiles.reading_profile import Profile, Profiles
from pbp.forum.profiles.selectors import Element
from pbp.forum.text.bodies import Texts, post_texts
from pbp.forum.text.documents import parse_html
from pbp.forum.text.hints import ReadingHints
from pbp.forum.text.source_text import identity
from pbp.language.text import visible
from pbp.messages import _


def saved_messages(page: AccountPage, hints: ReadingHints) -> Page | None:
    """None if this is no engine's page of messages."""
    for profile, account in _engines(hints):
        if page.signs(account.message_page):
            messages = read_messages(page, account, profile, hints)
            read = {post.id or _made_up_id(post): (post, subject) for post, subject in messages}
            if not read:
                raise no_message_shown()
            posts = sorted((replace(post, id=key) for key, (post, _subject) in read.items()), key=sent_order)
            subjects = {key: subject for key, (_post, subject) in read.items()}
            return Page(profile.name, tuple(posts), subjects=subjects)
    return None


def is_list(page: AccountPage, hints: ReadingHints) -> bool:
    return any(page.signs(account.inbox) for _profile, account in _engines(hints))


def no_message_shown() -> NotAThread:
    return NotAThread(
        "unknown engine",
        _(
            "This page is a list or a form, and shows the text of no message. Open the message or the "
            "thread itself, and save or copy that page."
        ),
    )


def _engines(hints: ReadingHints) -> Iterator[tuple[Profile, Account]]:
    profiles = hints.profiles or Profiles()
    for engine in [hints.engine] if hints.engine else profiles.names():
        yield profiles.named(engine), load_account(engine, profiles.folder)


def sent_order(message: Post) -> int:
    return number(message.id) or 0


def read_messages(
    page: AccountPage, account: Account, profile: Profile, hints: ReadingHints
) -> Iterator[tuple[Post, str]]:
    """Each with its subject. An id or an author that the page does not give is empty."""
    quoted = re.compile(account.quoted_lines or r"(?!)")
    for message in page.find(account.message) or [page.soup]:
        for body in within(message, account.message_body)[:1]:
            stamp = next(map(stamp_of, map(_element, within(message, account.message_date))), Stamp())
            time, step = stamp.moment(page_hints(page.tree, profile, [stamp], hints)) or (None, 1)
            texts = Texts(
                *(
                    "\n".join(line for line in part.split("\n") if not quoted.search(line)).strip()
                    for part in post_texts(_element(body), profile)
                )
            )
            sender, sender_id = next(iter(members(message, account.message_sender, account)), ("", None))
            subjects = within(message, account.message_subject) or page.find(account.message_subject)
            post = Post(_number(message, account), sender, sender_id, time, step, **texts._asdict())
            yield post, words_of(subjects[0]) if subjects else ""


def members(scope: Tag, css: str, account: Account) -> list[tuple[str, str | None]]:
    """Each name once, with the id in its link."""
    ids: dict[str, str | None] = {}
    for tag in _at_or_within(scope, css):
        name = visible(attribute(tag, "data-author"))
        # What bears its author's name as an attribute holds other people's links too.
        links = () if name else (attribute(link, "href") for link in (tag, *within(tag, "a")))
        linked = next(filter(None, (found(account.sender_id, link) for link in links)), None)
        name = name or words_of(tag)
        ids[name] = ids.get(name) or attribute(tag, "data-user-id") or linked
    return list(ids.items())


def _at_or_within(scope: Tag, css: str) -> list[Tag]:
    return [scope] * bool(css and selector(css).match(scope)) + within(scope, css)


def _number(message: Tag, account: Account) -> str:
    tags = _at_or_within(message, account.message_number)
    texts = (attribute(tag, key) for tag in tags for key in ("id", "href", "data-content"))
    return next(filter(None, (found(account.message_id, text) for text in texts)), "")


def _made_up_id(message: Post) -> str:
    return f"text:{identity(message.author, None, f'{message.time} {message.text}')}:1"


def _element(tag: Tag) -> Element:
    return parse_html(f"<body><div>{tag}</div>")[0][0]
