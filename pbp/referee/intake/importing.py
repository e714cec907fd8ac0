"""Posts that the GM brings by hand: saved pages and pasted text."""

from collections.abc import Sequence
from dataclasses import replace

from pbp.errors import PbpError
from pbp.forum.paste import read_saved
from pbp.forum.posts import Page, Post, oldest_first
from pbp.forum.text import uncertain_authors
from pbp.language.text import bare
from pbp.messages import ByFrontEnd, _
from pbp.referee.intake.collect import Intake, absorb
from pbp.referee.intake.pasted_edits import matched
from pbp.referee.orders.accounts import Accounts
from pbp.referee.proof.block import find_markers
from pbp.referee.setup.people import find_person
from pbp.referee.setup.tags import has_tag
from pbp.referee.setup.whispers import refuse_whispers
from pbp.referee.store.journal import INBOX, PUBLIC, Note, Version, load
from pbp.referee.store.table import Table
from pbp.referee.turns.chains import own_ids
from pbp.referee.turns.progress import advance, current_slots, everyone_in, freeze, may_close_early
from pbp.render.dialects import dialect
from pbp.render.preview import shown_text

_SENTENCE = 4
"""Words. A shorter line may stand in a summary and in a player's post by chance."""


def import_posts(
    table: Table, sources: Sequence[tuple[str, bytes]], *, private: bool | None = None, author: str = ""
) -> Intake:
    """Take in `(name, bytes)` sources as one paste. `author` is the character behind text that names none."""
    table.require_charge()
    # Nobody knows on which day a page was saved, so its "yesterday" is no date.
    hints = replace(table.hints, now=None)
    pages = [_ours(table, read_saved(data, name, None, hints), private) for name, data in sources]
    refuse_whispers(table.config, table.engine or pages[0].engine)
    pages = [
        replace(page, posts=tuple(_signed(table, post, author) for post in page.posts)) for page in pages
    ]
    posts = [post for page in pages for post in page.posts]
    if not any(post.author for post in posts):
        raise PbpError(
            _(
                "The text names no author that pbp knows. Nothing was imported. Start each post with a "
                "line like `Name:`, or say whose it is."
            ),
            ByFrontEnd(terminal=_("For that, add --as NAME.")),
            field="author",
        )
    public = _shown_to_be_public(table, pages)
    if private is None and table.via in ("messages", "threads") and not all(public):
        raise PbpError(
            _("This game's orders are hidden, so say where this text is from. Nothing was imported."),
            ByFrontEnd(
                terminal=_(
                    "Add --private for messages and private threads, or --public for the public thread."
                )
            ),
        )
    games = {marker.game for post in posts for marker in find_markers(post.text)}
    if games and not private and games.isdisjoint(own_ids(table)):
        raise PbpError(
            _("This is another game's thread, so nothing was imported. Check which page you copied.")
        )
    # In an open game a paste is taken for the thread, unless it names nobody, or came beside the real one.
    if private is None and (author or any(public)) and not all(public):
        pages = [page if sure else _unquotable(page) for page, sure in zip(pages, public, strict=True)]
        table.tell("unquoted")
    now, pages = table.now(), oldest_first(pages)
    with table.change():
        if not table.engine and pages[0].engine != "text":
            table.record.remember("engine", pages[0].engine)
        channel = INBOX if private else PUBLIC
        intake = absorb(table, channel, matched(table, channel, pages), now, pasted=True, whole=False)
        for author_name in {name for page in pages for name in page.folded}:
            if who := Accounts(table, table.turn).player(author_name, None):
                table.tell("folded_spoiler", who)
    slots, turn = current_slots(table), table.turn
    # Messages are pasted one by one, and a page may have a next: neither shows that nothing more has come.
    complete = (
        intake.reaches_turn
        and not private
        and not author
        and not (pages[-1].next_url or pages[-1].breaks_off or any(page.folded for page in pages))
        and table.via in ("public", "gm-text")
    )
    all_in = everyone_in(turn, slots) and any(slot.origin in ("post", "gm") for slot in slots)
    due = turn.deadline is not None and now >= turn.deadline and (complete or all_in)
    if (
        table.fed_by_pastes
        and Note("wrong_clock") not in turn.notes
        and (due or may_close_early(table, slots))
    ):
        freeze(table)
    advance(table)
    return intake


def _ours(table: Table, page: Page, private: bool | None) -> Page:
    """A page of messages may hold others than this game's, and must never pass for the thread."""
    if page.subjects is None:
        if _holds_our_summary(table, page):
            raise uncertain_authors()
        return page
    if not private:
        raise PbpError(
            _("This is a page of private messages, so nothing was taken for the public thread."),
            ByFrontEnd(terminal=_("Add --private."), desk=_("Choose “A private message or thread”.")),
        )
    tagged = tuple(post for post in page.posts if has_tag(page.subjects[post.id], table.tag))
    if 0 < len(tagged) < len(page.posts):
        table.tell("untagged_skipped", len(page.posts) - len(tagged))
    return replace(page, posts=tagged or page.posts)


def _holds_our_summary(table: Table, page: Page) -> bool:
    """Whether `Name:` lines of the last summary were taken for posts, in a copy that lacks its end."""
    typed = [
        post
        for post in page.posts
        if post.is_text and post.time is None and post.author != table.config.forum.gm
    ]
    summary = table.turn_at(max(table.turn.number - 1, 0)).summary
    if not (summary and any(post.author for post in typed)):
        return False
    shown = shown_text("\n".join(summary.parts), dialect(summary.dialect))
    sentences = {bare(line) for line in shown.split("\n") if len(bare(line).split()) >= _SENTENCE}
    lines = {bare(line) for post in typed for line in post.text.split("\n")[bool(post.author) :]}
    return len(sentences & lines) > 1


def _shown_to_be_public(table: Table, pages: Sequence[Page]) -> list[bool]:
    """Each source answers for itself, except the saved page that a public one names as its next."""
    public: list[bool] = []
    for before, page in zip([None, *pages], pages, strict=False):
        follows = before and public[-1] and before.next_url and page.previous_url
        public.append(bool(follows) or _is_public(table, page.posts))
    return public


def _unquotable(page: Page) -> Page:
    """Its words are read like those that a forum shows only to the GM."""
    posts = (
        replace(post, words="", emphasised="", struck="", hidden=f"{post.words}\n{post.hidden}".strip())
        for post in page.posts
    )
    return replace(page, posts=tuple(posts))


def _is_public(table: Table, posts: Sequence[Post]) -> bool:
    """Whether these are surely from the public thread: it alone holds the GM's summaries."""
    accounts = Accounts(table, table.turn)
    return any(
        (
            accounts.is_gm(post)
            and any(marker.kind in ("opening", "summary") for marker in find_markers(post.text))
        )
        # A message may have the number of a post.
        or any(
            not post.is_text and load(Version, data).post.text == post.text
            for _, data in table.record.versions_of(PUBLIC, post.id)
        )
        for post in posts
    )


def _signed(table: Table, post: Post, author: str) -> Post:
    """Under an account's name, where the GM gave a character's: with `author`, or on a `Name:` line."""
    seats = [seat for seat in table.turn.terms.players if seat.account]
    accounts = {seat.who: seat.account for seat in seats}
    if author and not post.author:
        who = find_person(author, [seat.person for seat in seats]).handle
        return replace(post, author=accounts[who], id=f"{post.id} {accounts[who]}")
    typed = post.is_text and post.time is None
    if typed and post.author not in (table.config.forum.gm, *accounts.values()):
        return next((replace(post, author=seat.account) for seat in seats if seat.name == post.author), post)
    return post
