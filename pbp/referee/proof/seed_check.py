"""Whether the seeds that a block lists are those that were posted."""

from collections.abc import Sequence

from pbp.dice.beacon import round_time
from pbp.forum.posts import Post
from pbp.language.text import live_words
from pbp.messages import Message, _
from pbp.referee.proof.block import Block, ProofError
from pbp.referee.proof.seeds import split_seed
from pbp.referee.proof.verdict import Verdict

_Seeds = dict[str, tuple[str, Post]]


class PostedSeeds:
    """A GM who knows the secret could try out words of their own until the dice suit them."""

    def __init__(self, above: Sequence[Post]) -> None:
        self.gathered: _Seeds = {}
        """Each author's last seed."""
        self.above = {author: seed for one in above for author, seed in _seed_in(one).items()}
        """The same from above the commitment, where they stand once its post is deleted and posted again."""

    def overhear(self, post: Post, gathering: bool) -> None:
        (self.gathered if gathering else self.above).update(_seed_in(post))

    def check(self, block: Block, verdict: Verdict) -> None:
        listed = block.seed_words
        if list(listed) != sorted(set(listed)):
            raise ProofError(block.says(_("the line `seeds` must list each seed once, in order.")))
        out = round_time(int(block.beacon.split()[0])) if block.beacon else None
        unclaimed = set(listed) - _words(self.gathered)
        seeds = {author: seed for author, seed in self.above.items() if seed[0] in unclaimed} | self.gathered
        for author, (words, post) in seeds.items():
            written, seed = post.edited_at or post.time, _described(words, post)
            if words not in listed:
                left_out = _(
                    "{seed} was left out. That is right only if it was late or not a player's.", seed=seed
                )
                verdict.warn(block.says(left_out))
            elif out and written and written >= out:
                verdict.warn(block.says(_("{seed} came after the beacon.", seed=seed)))
            elif author in self.gathered:
                verdict.take_seed(_("{place} took {seed}.", place=block.place, seed=seed))
            else:
                verdict.take_seed(
                    _(
                        "{place} took {seed}. It stands above the commitment, which is right only if that "
                        "post was deleted and posted again unchanged: check the commitment that you noted.",
                        place=block.place,
                        seed=seed,
                    )
                )
        for words in sorted(unclaimed - _words(seeds)):
            verdict.warn(block.says(_('"{words}" is nobody\'s last seed in this thread.', words=words)))
        self.above = {author: seed for author, seed in self.gathered.items() if seed[0] not in listed}
        self.gathered = {}


def _described(words: str, post: Post) -> Message:
    if written := post.edited_at or post.time:
        return _(
            'the seed "{words}" posted by {author} at {time}',
            words=words,
            author=post.author,
            time=f"{written:%Y-%m-%d %H:%M %Z}",
        )
    return _('the seed "{words}" posted by {author}', words=words, author=post.author)


def _seed_in(post: Post) -> _Seeds:
    words = split_seed(live_words(post.words))[0]
    return {post.author: (words, post)} if words else {}


def _words(seeds: _Seeds) -> set[str]:
    return {words for words, _post in seeds.values()}
