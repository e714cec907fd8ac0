"""A page of private messages, opened in the inbox or saved by the GM."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bs4 import Tag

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


def saved_messages(page: AccountPage, hints: ReadingHints) -> Page | None:
    """None if this is no engine's page of messages."""
    profiles = hints.profiles or Profiles()
    for engine in [hints.engine] if hints.engine else profiles.names():
        account = load_account(engine, profiles.folder)
        if page.signs(account.message_page):
            messages = read_messages(page, account, profiles.named(engine), hints)
            read = {post.id or _made_up_id(post): (post, subject) for post, subject in messages}
            if not read:
                raise page.refusal()
            posts = sorted((replace(post, id=key) for key, (post, _subject) in read.items()), key=sent_order)
            return Page(
                engine, tuple(posts), subjects={key: subject for key, (_post, subject) in read.items()}
            )
    return None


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
            sender, sender_id = next(
                (member(tag, account) for tag in within(message, account.message_sender)), ("", None)
            )
            subjects = within(message, account.message_subject) or page.find(account.message_subject)
            post = Post(_number(message, account), sender, sender_id, time, step, **texts._asdict())
            yield post, words_of(subjects[0]) if subjects else ""


def member(name: Tag, account: Account) -> tuple[str, str | None]:
    """The name, and the id in its link."""
    links = (attribute(link, "href") for link in (name, *within(name, "a")))
    linked = next(filter(None, (found(account.sender_id, link) for link in links)), None)
    return words_of(name), attribute(name, "data-user-id") or linked


def _number(message: Tag, account: Account) -> str:
    own = [message] if account.message_number and selector(account.message_number).match(message) else []
    texts = (
        attribute(tag, key)
        for tag in own + within(message, account.message_number)
        for key in ("id", "href", "data-content")
    )
    return next(filter(None, (found(account.message_id, text) for text in texts)), "")


def _made_up_id(message: Post) -> str:
    return f"text:{identity(message.author, None, f'{message.time} {message.text}')}:1"


def _element(tag: Tag) -> Element:
    return parse_html(f"<body><div>{tag}</div>")[0][0]
