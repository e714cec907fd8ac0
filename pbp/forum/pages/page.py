"""One page of a thread, from its bytes to its posts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from pbp.forum.addresses import without_session
from pbp.forum.errors import TEACH_A_PROFILE, ForumError, NotAThread
from pbp.forum.pages.discourse import empty_shell, is_empty_shell, preloaded_topic, read_topic
from pbp.forum.pages.dmam import is_room, read_room, room_lines
from pbp.forum.pages.empty_pages import cause_of
from pbp.forum.pages.paging import Pager
from pbp.forum.pages.post_bounds import Frames
from pbp.forum.pages.timestamps import Stamp, page_hints, posted_stamp, stamp_of
from pbp.forum.posts import Page, Post, is_older
from pbp.forum.profiles.reading_profile import Profile, Profiles
from pbp.forum.profiles.selectors import Element, capture, classes_in, compiled, every, first, text_of, values
from pbp.forum.text.bodies import Texts, is_signature, post_texts
from pbp.forum.text.documents import cut_out, decode_page, parse_html
from pbp.forum.text.hints import ReadingHints
from pbp.language.text import visible
from pbp.messages import Wordable, _

__all__ = ["ReadingHints", "post_texts", "read_page"]

_FOOTERS = ("/html/body/footer", "#footer")
_SIGNATURES = ("[class*=signature]",)


@dataclass(frozen=True)
class _Undated:
    """A post whose text dates wait for what the rest of the page says about them."""

    id: str
    author: str
    author_id: str | None
    texts: Texts
    posted: Stamp
    edited: Stamp | None
    held: bool

    def dated(self, hints: ReadingHints, address: str) -> Post:
        time, step = self.posted.moment(hints) or (None, 1)
        edited_at, edit_step = (self.edited and self.edited.moment(hints)) or (None, 1)
        text, words, hidden, emphasised, struck = self.texts
        edited, step = self.edited is not None, max(step, edit_step)
        return Post(
            self.id,
            self.author,
            self.author_id,
            time,
            step,
            edited,
            edited_at,
            text,
            words,
            hidden,
            address,
            emphasised,
            struck,
        )


def read_page(data: bytes, url: str | None, hints: ReadingHints, charset: str = "") -> Page:
    """A thread's page as HTML or as Discourse's JSON. Anything else raises NotAThread."""
    return read_source(decode_page(data, charset), url, hints)


def read_source(source: str, url: str | None, hints: ReadingHints) -> Page:
    profiles = hints.profiles or Profiles()
    if source.lstrip().startswith("{"):
        return read_topic(source, without_session(url or ""), profiles.named("discourse"))
    root = parse_html(source)
    if "data-preloaded" in source and (topic := preloaded_topic(root)):
        return read_topic(topic, without_session(url or ""), profiles.named("discourse"))
    frames = find_posts(root, hints)
    rest = _after_closing_tag(source)
    if frames is None:
        return _without_posts(root, source, url, hints, whole=rest is not None)
    unclosed = rest is None or f'{next(reversed(frames.marks))}"' in rest
    if unclosed and not every(root, frames.profile.footer + _FOOTERS):
        raise NotAThread("partial")
    return read_posts(root, frames, url, hints)


def find_posts(root: Element, hints: ReadingHints, mark: str = "") -> Frames | None:
    """`mark` is a selector that finds the posts in place of the profile's own."""
    known = hints.profiles or Profiles()
    profiles: Iterable[Profile] = [known.named(hints.engine)] if hints.engine else known
    if mark:
        profiles = [replace(one, post=(mark,), post_id=("@id",), post_id_pattern="(.+)") for one in profiles]
    return _detect(root, profiles)


def read_posts(root: Element, frames: Frames, url: str | None, hints: ReadingHints) -> Page:
    profile = frames.profile
    found = _cut_posts(frames)
    if every(root, profile.partial_view):
        raise NotAThread(
            "partial",
            _("This page is a partial view of the thread. Choose the linear display mode on the forum."),
        )
    hints = page_hints(
        root, profile, [stamp for one in found for stamp in (one.posted, one.edited) if stamp], hints
    )
    pager = Pager(root, url, profile)
    following, preceding = pager.neighbours()
    posts = [one.dated(hints, pager.address) for one in found]
    if newest_first := _runs_backwards(posts):
        posts, following, preceding = posts[::-1], preceding, following
    held = {one.id for one in found if one.held}
    return Page(
        profile.name,
        tuple(post for post in posts if post.id not in held),
        following,
        preceding,
        held=tuple(post for post in posts if post.id in held),
        newest_first=newest_first,
    )


def _runs_backwards(posts: Sequence[Post]) -> bool:
    """The top post is no guide where there are others: it may be pinned to every page."""
    pairs = list(pairwise(posts[1:] if len(posts) > 2 else posts))
    return bool(pairs) and all(is_older(lower, upper) for upper, lower in pairs)


def _without_posts(root: Element, source: str, url: str | None, hints: ReadingHints, *, whole: bool) -> Page:
    """A DM.am room has none that a profile can find."""
    cause = cause_of(root, source, whole=whole)
    title = next(values(root, ("title",)), "")
    if hints.engine == "dmam" or is_room(f"{url} {title}"):
        if not whole:
            raise NotAThread("partial" if cause == "unknown engine" else cause)
        lines = room_lines(root, (hints.profiles or Profiles()).named("dmam"))
        return read_room(lines, without_session(url or ""), hints, otherwise=cause)
    if cause in ("login", "unknown engine") and is_empty_shell(root):
        raise empty_shell()
    raise NotAThread(cause)


def _after_closing_tag(source: str) -> str | None:
    end = max(map(source.rfind, ("</html>", "</body>", "</HTML>", "</BODY>")))
    return source[end:] if end >= 0 else None


def _likeliest(profiles: Iterable[Profile], root: Element, classes: str) -> Iterator[Profile]:
    """Each profile tried costs a pass over the whole page, so those whose sign is absent wait."""
    names = f"{classes} {' '.join(compiled(('//@id',))(root))}"
    unlikely = []
    for profile in profiles:
        if profile.sign in names:
            yield profile
        else:
            unlikely.append(profile)
    yield from unlikely


def _detect(root: Element, profiles: Iterable[Profile]) -> Frames | None:
    """The posts of the first profile that can read one here."""
    nearest, classes = None, classes_in(root)
    for profile in (one.narrowed(classes) for one in _likeliest(profiles, root, classes)):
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
            found.append(_cut_post(post_id, mark, frames))
    return found[::-1]


def _cut_post(post_id: str, mark: Element, frames: Frames) -> _Undated:
    profile, (frame, body) = frames.profile, frames.frame_and_body(mark)
    surroundings = frames.surroundings(mark, frame)
    if body is None:
        raise _unreadable(_("Cannot find the text of post {post}.", post=post_id))
    held = bool(every(mark, profile.held))
    notes = [note for note in every(surroundings, profile.edit_note) if text_of(note)]
    edited = stamp_of(notes[-1]) if notes else None
    for note in notes:
        cut_out(note)
    texts = post_texts(body, profile)
    # With these gone, nothing that the author typed can pass for a name or a date.
    for typed in (body, *filter(is_signature, every(surroundings, _SIGNATURES))):
        cut_out(typed)
    for badge in every(frame, profile.badge):
        cut_out(badge)
    author = visible(next(values(frame, profile.author), "")).strip()
    if not author:
        raise _unreadable(_("Cannot find the author of post {post}.", post=post_id))
    author_id = capture(profile.author_id_pattern, values(frame, profile.author_id))
    posted = posted_stamp(frame, profile) or posted_stamp(surroundings, profile) or Stamp()
    cut_out(frame)
    return _Undated(post_id, author, author_id, texts, posted, edited, held)


def _unreadable(what: Wordable) -> ForumError:
    advice = _("If its author is on your ignore list, take them off it; otherwise paste the posts as text.")
    return ForumError(what, advice, TEACH_A_PROFILE)
