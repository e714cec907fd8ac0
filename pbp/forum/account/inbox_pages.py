"""An inbox that is a list of HTML pages. None of them is stored."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pbp.forum.account.forms import filled
from pbp.forum.account.inbox import MAX_INBOX_PAGES, Envelope, ListName, Row
from pbp.forum.account.sending import forum_says
from pbp.forum.account.visitor import Visitor
from pbp.forum.pages.account_page import AccountPage, attribute, whole_page, within, words_of
from pbp.forum.pages.messages import members, read_messages
from pbp.forum.pages.paging import Pager
from pbp.forum.pages.whole_thread import Shifted
from pbp.forum.posts import Post
from pbp.forum.profiles.account_profile import found


class InboxPages:
    """Unless `thorough`, it keeps to the list of unread messages, where the engine has one."""

    def __init__(self, visitor: Visitor, *, thorough: bool) -> None:
        self._visitor, self._account = visitor, visitor.account
        unread = "" if thorough else self._account.unread_url
        self._url = unread or self._account.inbox_url
        self.name: ListName = "unread" if unread else "inbox"
        self.is_only_list = not self._account.unread_url
        self.is_full = False

    def pages(self) -> Iterator[Sequence[Row]]:
        return (rows for _page, rows in self._listed())

    def _listed(self) -> Iterator[tuple[AccountPage, list[Row]]]:
        account, page, passed = self._account, self._list(self._url), set[str]()
        if release := page.find(account.inbox_full):
            # phpBB lets held messages in only when this link is followed, however much has been deleted.
            page = self._list(page.link(release[0]))
            self.is_full = bool(page.find(account.inbox_full))
        for _number in range(MAX_INBOX_PAGES):
            rows = list(self._rows(page))
            if passed and passed.issuperset(row.id for row in rows):
                raise Shifted
            passed.update(row.id for row in rows)
            yield page, rows
            if not (following := page.find(account.inbox_next)):
                return
            page = self._list(page.link(following[0]))

    def _list(self, url: str) -> AccountPage:
        page = self._visitor.account_page(url)
        if not page.find(self._account.inbox):
            raise page.refusal()
        return page

    def _rows(self, page: AccountPage) -> Iterator[Row]:
        account = self._account
        # A row of the page's layout would pair one message's link with another's sender.
        for row in (row for row in page.find(account.inbox_row) if not row.find("tr")):
            links, names = within(row, account.inbox_link), members(row, account.inbox_sender, account)
            if not (key := links and found(account.message_id, attribute(links[0], "href"))):
                continue
            for excerpt in within(links[0], account.inbox_excerpt):
                excerpt.extract()
            subject = words_of(links[0]).removesuffix(" -" if account.inbox_excerpt else "")
            senders = (
                [one for one in names if one[0] != self._visitor.own_name]
                if account.inbox_latest
                else names[:1]
            )
            latest = " ".join(
                attribute(tag, "datetime", words_of(tag)) for tag in within(row, account.inbox_latest)
            )
            url = account.view_url.replace("{id}", key) or page.link(links[0])
            yield Row(key, tuple(Envelope(key, *sender, subject) for sender in senders), url, latest)

    def open(self, row: Row) -> list[Post]:
        visitor, posts, passed = self._visitor, list[Post](), set[str]()
        url = visitor.profile.first_page(row.url) if row.latest else row.url
        while url and url not in passed:
            passed.add(url)
            page = visitor.account_page(url)
            read = [
                post for post, _subject in read_messages(page, self._account, visitor.profile, visitor.hints)
            ]
            if not read or (row.latest and not all(post.id and post.author for post in read)):
                raise page.refusal()
            if len(read) == 1 and not row.latest:
                (envelope,) = row.envelopes
                return [replace(read[0], id=row.id, author=envelope.sender, author_id=envelope.sender_id)]
            posts += read
            url = (row.latest and Pager(page.tree, page.url, visitor.profile).neighbours()[0]) or ""
        return posts

    def delete(self, unwanted: Callable[[Row], bool]) -> int:
        """How many are gone. The list is then read again, which also lets held messages in."""
        account, visitor = self._account, self._visitor
        pages = list(self._listed())
        doomed = [row.id for _page, rows in pages for row in rows if unwanted(row)]
        page = pages[-1][0]
        if not doomed or (form := page.form_with(account.delete_box)) is None:
            return 0
        marked = filled(page, form, account, account.delete_fields, account.delete_button)
        marked.fields.extend((account.delete_box, key) for key in doomed)
        visitor.wait_as_a_person_would()
        reply = visitor.submit(marked)
        if account.confirm_button:
            question = whole_page(reply)
            if (form := question.form_with(account.confirm_button)) is None:
                raise forum_says(said) if (said := question.words(account.errors)) else question.refusal()
            visitor.submit(filled(question, form, account, {}, account.confirm_button))
        return len(set(doomed) - {row.id for rows in self.pages() for row in rows})
