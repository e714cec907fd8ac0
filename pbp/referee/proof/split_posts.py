"""A proof block that spans several posts, one of which was deleted and posted again further down."""

from collections import defaultdict
from collections.abc import Sequence

from pbp.forum.posts import Post
from pbp.referee.proof.block import find_markers, has_block


def reunited(posts: Sequence[Post]) -> list[Post]:
    """With such a block's pieces in order, where the latest stands, as if the whole were posted again."""
    pieces: dict[tuple[str, str, str], dict[int, int]] = defaultdict(dict)
    for place, post in enumerate(posts):
        if has_block(post.text) and len(markers := find_markers(post.text)) == 1:
            pieces[post.author, markers[0].game, markers[0].revision].setdefault(markers[0].part, place)
    by_author = sorted((author, place) for (author, *_), parts in pieces.items() for place in parts.values())
    rank = {place: number for number, (_, place) in enumerate(by_author)}
    moved: dict[int, tuple[int, int]] = {}
    for parts in pieces.values():
        places = [parts[part] for part in sorted(parts)]
        if any(rank[place] != rank[places[0]] + step for step, place in enumerate(places)):
            moved |= {place: (max(places), step) for step, place in enumerate(places)}
    return [posts[place] for place in sorted(range(len(posts)), key=lambda at: moved.get(at, (at, 0)))]
