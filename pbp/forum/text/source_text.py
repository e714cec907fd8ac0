"""A post as text, typed in BBCode or Markdown or copied from a screen, to its author's own words."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC

from pbp.forum.posts import Post
from pbp.forum.text.dates import Moment
from pbp.forum.text.emphasis import marked_source, tagged
from pbp.language.text import bbcode, markup
from pbp.language.text.markup import flatten, live_words

DOUBT = "[quote]"
"""Left unclosed before words that may not be the author's, it makes the order reader ask the GM."""

_OPEN, _SHUT = "\ue000", "\ue001"
_FENCE = re.compile(r"^ {0,3}(```|~~~)[^`~\n]{0,40}\n(.*?)(?:^ {0,3}\1+ *$|\Z)", re.M | re.S)
_DEAD = re.compile(r"^[ \t]*>.*\n?|~~(?=\S)[^~\n]+~~", re.M)


@dataclass(frozen=True)
class Pasted:
    """One post cut from a paste. `public` and `private` are parts of `body`, with any marks of doubt."""

    author: str
    moment: Moment | None
    body: str
    public: str
    private: str = ""
    edited: bool = False
    edited_at: Moment | None = None


def posts_of(pasted: Iterable[Pasted], secret_tags: Iterable[str], page: str) -> tuple[Post, ...]:
    """`secret_tags` are those whose text the forum shows only to the GM."""
    secret_tag = re.compile(rf"\[(/?)(?:{'|'.join(secret_tags) or '(?!)'})(?:[= ][^\]\n]{{0,300}})?\]", re.I)
    seen: Counter[str] = Counter()
    posts = []
    for one in pasted:
        text = own_text(one.body)
        stem = identity(one.author, one.moment, text or one.body)
        seen[stem] += 1
        words, secret = _without_secrets(one.public, secret_tag)
        marked = marked_source(one.public)
        time, step = one.moment or (None, 1)
        edited_at, edit_step = one.edited_at or (None, 1)
        posts.append(
            Post(
                id=f"text:{stem}:{seen[stem]}",
                author=one.author,
                time=time,
                time_step=max(step, edit_step),
                edited=one.edited,
                edited_at=edited_at,
                text=text,
                words=words,
                hidden=f"{one.private and live_words(one.private)}\n{secret}".strip(),
                page=page,
                emphasised=marked and tagged(_without_secrets(marked, secret_tag)[0]),
                struck=_struck(one.public, secret_tag),
            )
        )
    return tuple(posts)


def identity(author: str, moment: Moment | None, text: str) -> str:
    # "5 minutes ago" or a bare day would give another id tomorrow, or one id to two posts.
    exact = moment and moment[1] <= 60 and moment[0].astimezone(UTC).isoformat()
    mark = exact or " ".join(text.casefold().split())
    return hashlib.sha256(f"{author.casefold()}\n{mark}".encode()).hexdigest()[:16]


def _struck(source: str, secret_tag: re.Pattern[str]) -> str:
    """Nothing if the post has a secret part, where the struck words may have stood."""
    return markup.struck_words(source) if not secret_tag.search(source) else ""


def _without_secrets(source: str, secret_tag: re.Pattern[str]) -> tuple[str, str]:
    """The live words outside secret tags, and inside them. A tag without its pair hides all on its side."""
    marked, tags = secret_tag.subn(
        lambda tag: _SHUT if tag[1] else _OPEN, source.replace(_OPEN, "").replace(_SHUT, "")
    )
    if not tags:
        return live_words(marked), ""
    public: list[str] = []
    secret: list[str] = []
    depth, doubt = 0, ""
    # The marks go through with the words, so that those inside a quote or code vanish with it.
    for part in re.split(f"([{_OPEN}{_SHUT}])", live_words(marked)):
        if part == _OPEN:
            depth += 1
        elif part == _SHUT and depth:
            depth -= 1
        elif part == _SHUT:
            secret += public
            public = []
        elif part.strip():
            (secret if depth else public).append(doubt + part.strip())
            doubt = DOUBT if DOUBT in part.lower() else doubt
    return "\n".join(public), "\n".join(secret)


def own_text(source: str) -> str:
    """Without quotes, struck text and tags. Code is set aside meanwhile, so that it stays as typed."""
    code: list[str] = []

    def set_aside(block: str) -> str:
        code.append(block.strip("\n"))
        return f"\0{len(code) - 1}\0"

    def restored(text: str) -> str:
        return re.sub("\0(\\d+)\0", lambda found: code[int(found[1])], text)

    def stand_in(element: bbcode.Element) -> str | None:
        if element.tag in bbcode.QUOTES:
            return "\n"
        if element.tag in bbcode.STRUCK:
            return ""
        if element.tag in bbcode.VERBATIM:
            block = restored(re.sub(r"(?i)\[/?noparse\]", "", element.text()))
            return f"\n{set_aside(block)}\n" if element.tag in ("code", "pre") else set_aside(block)
        return None

    if "`" in source or "~" in source:
        source = _FENCE.sub(lambda found: set_aside(found[2]), source)
    text = flatten(bbcode.parse(source), stand_in)
    if ">" in text or "~" in text:
        text = _DEAD.sub("", text)
    return restored(re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip() for line in text.split("\n"))).strip())
