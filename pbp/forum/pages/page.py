"""One page of a thread, from its bytes to its posts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pbp.forum.addresses import without_session
from pbp.forum.errors import TEACH_A_PROFILE, ForumError, NotAThread
from pbp.forum.pages.discourse import preloaded_topic, read_topic
from pbp.forum.pages.dmam import is_room, read_room, room_lines
from pbp.forum.pages.empty_pages import cause_of
from pbp.forum.pages.paging import Pager
from pbp.forum.pages.post_bounds import Frames
from pbp.forum.pages.timestamps import Stamp, page_hints, posted_stamp, stamp_of
from pbp.forum.posts import Page, Post
from pbp.forum.profiles.reading_profile import Profile, Profiles
from pbp.forum.profiles.selectors import Element, capture, every, first, text_of, values
from pbp.forum.text.bodies import is_signature, post_texts
from pbp.forum.text.documents import cut_out, decode_page, parse_html
from pbp.forum.text.hints import ReadingHints
from pbp.language.text import visible
from pbp.messages import Wordable, _

__all__ = ["ReadingHints", "post_texts", "read_page"]

_FOOTERS = ("/html/body/footer", "#footer")
_SIGNATURES = ("./descendant::*[contains(@class, 'signature')]",)


@dataclass(frozen=True)
class _Undated:
    """A post whose text dates wait for what the rest of the page says about them."""

    post: Post
    posted: Stamp
    edited: Stamp

    def dated(self, hints: ReadingHints, address: str) -> Post:
        time, step = self.posted.moment(hints) or (None, 1)
        edited_at, edit_step = self.edited.moment(hints) or (None, 1)
        return replace(
            self.post, time=time, edited_at=edited_at, time_step=max(step, edit_step), page=address
        )


def read_page(data: bytes, url: str | None, hints: ReadingHints) -> Page:
    """A thread's page as HTML or as Discourse's JSON. Anything else raises NotAThread."""
    source = decode_page(data)
    profiles = hints.profiles or Profiles()
    if source.lstrip().startswith("{"):
        return read_topic(source, without_session(url or ""), profiles.named("discourse"))
    root = parse_html(source)
    if "data-preloaded" in source and (topic := preloaded_topic(root)):
        return read_topic(topic, without_session(url or ""), profiles.named("discourse"))
    frames = _detect(root, [profiles.named(hints.engine)] if hints.engine else _likeliest(profiles, source))
    rest = _after_closing_tag(source)
    if frames is None:
        cause = cause_of(root, source, whole=rest is not None)
        title = next(values(root, ("title",)), "")
        if hints.engine == "dmam" or is_room(f"{url} {title}"):
            if rest is None:
                raise NotAThread("partial" if cause == "unknown engine" else cause)
            lines = room_lines(root, profiles.named("dmam"))
            return read_room(lines, without_session(url or ""), hints, otherwise=cause)
        raise NotAThread(cause)
    profile = frames.profile
    unclosed = rest is None or f'{next(reversed(frames.marks))}"' in rest
    if unclosed and not every(root, profile.footer + _FOOTERS):
        raise NotAThread("partial")
    found = _cut_posts(frames)
    if every(root, profile.partial_view):
        raise NotAThread(
            "partial",
            _("This page is a partial view of the thread. Choose the linear display mode on the forum."),
        )
    hints = page_hints(root, profile, [stamp for one in found for stamp in (one.posted, one.edited)], hints)
    pager = Pager(root, url, profile)
    return Page(profile.name, tuple(one.dated(hints, pager.address) for one in found), *pager.neighbours())


def _after_closing_tag(source: str) -> str | None:
    end = max(map(source.rfind, ("</html>", "</body>", "</HTML>", "</BODY>")))
    return source[end:] if end >= 0 else None


def _likeliest(profiles: Profiles, source: str) -> Iterator[Profile]:
    """Each profile tried costs a pass over the whole page, so those whose sign is absent wait."""
    unlikely = []
    for profile in profiles:
        if profile.sign in source:
            yield profile
        else:
            unlikely.append(profile)
    yield from unlikely


def _detect(root: Element, profiles: Iterable[Profile]) -> Frames | None:
    """The posts of the first profile that can read one here."""
    nearest = None
    for profile in profiles:
        frames = Frames(root, profile)
        if any(frames.around(mark) is not None for mark in frames.marks.values()):
            return frames
        if frames.marks and nearest is None and first(root, profile.body) is not None:
            nearest = frames
    return nearest


def _cut_posts(frames: Frames) -> list[_Undated]:
    """Last post first: after a tag left open, later posts lie inside an earlier one until cut out."""
    frames.cut_quoted()
    found = []
    for post_id, mark in reversed(frames.marks.items()):
        if every(mark, frames.profile.deleted):
            cut_out(mark)
        else:
            around = frames.around(mark)
            frame = mark if around is None else around
            found.append(_cut_post(post_id, frame, frames.surroundings(mark, frame), frames.profile))
    return found[::-1]


def _cut_post(post_id: str, frame: Element, surroundings: Element, profile: Profile) -> _Undated:
    body = first(frame, profile.body)
    if body is None:
        raise _unreadable(_("Cannot find the text of post {post}.", post=post_id))
    notes = [note for note in every(surroundings, profile.edit_note) if text_of(note)]
    edited = stamp_of(notes[-1]) if notes else Stamp()
    for note in notes:
        cut_out(note)
    texts = post_texts(body, profile)
    # With these gone, nothing that the author typed can pass for a name or a date.
    for typed in (body, *filter(is_signature, every(surroundings, _SIGNATURES))):
        cut_out(typed)
    author = visible(next(values(frame, profile.author), "")).strip()
    if not author:
        raise _unreadable(_("Cannot find the author of post {post}.", post=post_id))
    author_id = capture(profile.author_id_pattern, values(frame, profile.author_id))
    posted = posted_stamp(frame, profile) or posted_stamp(surroundings, profile) or Stamp()
    cut_out(frame)
    post = Post(post_id, author, author_id, edited=bool(notes), **texts._asdict())
    return _Undated(post, posted, edited)


def _unreadable(what: Wordable) -> ForumError:
    advice = _("If its author is on your ignore list, take them off it; otherwise paste the posts as text.")
    return ForumError(what, advice, TEACH_A_PROFILE)
