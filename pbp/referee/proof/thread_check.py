"""Checking a game from its public thread alone: whose posts to trust, and which blocks they hold."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.messages import Audience, _
from pbp.referee.proof.audit import Audit
from pbp.referee.proof.block import Block, BlockReader, ProofError, find_markers, has_block, proof_safe
from pbp.referee.proof.split_posts import reunited
from pbp.referee.proof.text.check import Copies, check_text
from pbp.referee.proof.verdict import Verdict

_ENGLISH = Audience()
_OPENING = re.compile(r"^[ \t]*pbp proof \d+: game (\w+), opening 0", re.M)
_SEAL = re.compile(r"^[ \t]*seal: ([0-9a-f]{16})\b", re.M)
_ERRATUM = re.compile(r"^[ \t]*pbp proof \d+: game \w+, erratum ", re.M)


def verify(
    posts: Sequence[Post], commitment: str = "", gm: str = "", audience: Audience = _ENGLISH
) -> list[Verdict]:
    """A verdict for each game of the trusted GM in these posts. Raises ProofError at the first difference.

    The GM is whoever first posted an opening block, or the one with this commitment, or the account `gm`.
    """
    posts, wanted = reunited(posts), commitment.strip().lower()
    if wanted and len(wanted) < 16:
        raise PbpError(
            _("Give the whole commitment, or at least its first 16 characters."), field="commitment"
        )
    if not any(has_block(post.text) for post in posts):
        raise PbpError(
            _("There is no pbp proof block here. Give the game's public thread, from its opening post on.")
        )
    openings = [
        (post, found[1])
        for post in posts
        if (found := _OPENING.search(post.text)) and gm in ("", post.author)
    ]
    committed = re.compile(rf"(?:^[ \t]*|; )commitment: {re.escape(wanted)}", re.M)
    last_piece = next((one for one in openings if committed.search(one[0].text)), None)
    if last_piece is None:
        raise ProofError(
            _("The opening post with the commitment {commitment} is not here.", commitment=wanted)
            if wanted
            else _("The opening post with its commitment is not here."),
            gm and _("Only the posts of {gm} were searched.", gm=gm),
            _("Give the thread from its opening post on."),
        )
    opening = next(
        post for post, game in openings if (post.author, game) == (last_piece[0].author, last_piece[1])
    )
    start = posts.index(opening)
    thread = _Thread(opening, [post for post in posts[:start] if not find_markers(post.text)], audience)
    thread.errata = _errata(posts)
    for post in posts[:start]:  # The opening post's first parts have no proof in them.
        if post.author == opening.author:
            thread.copies.add(post.text)
    # Pages may be given out of order, and a block above the opening post must not go unchecked.
    above = [post for post in posts[:start] if has_block(post.text) and f"game {last_piece[1]}," in post.text]
    # The first GM's are read while that account is trusted, and the others' once it may have named them.
    own, end = [post for post in above if post.author == opening.author], posts.index(last_piece[0]) + 1
    for post in (*posts[start:end], *own, *posts[end:], *(post for post in above if post not in own)):
        thread.read(post)
    return _holding_to(wanted, thread.finish())


def _errata(posts: Sequence[Post]) -> list[tuple[Block, str]]:
    readers: dict[str, BlockReader] = defaultdict(BlockReader)
    found = []
    for post in (post for post in posts if _ERRATUM.search(post.text)):
        with suppress(ProofError):
            found += [(block, post.author) for block in readers[post.author].read(post.text)]
    return [(block, author) for block, author in found if block.kind == "erratum"]


def _holding_to(commitment: str, verdicts: list[Verdict]) -> list[Verdict]:
    """Only a block's own `commitment` line counts, never a look-alike in the prose around it."""
    held = [verdict for verdict in verdicts if verdict.commitments[0].startswith(commitment)]
    if not held:
        raise ProofError(
            _(
                "The opening post commits to {found}, not to {noted}.",
                found=verdicts[0].commitments[0],
                noted=commitment,
            )
        )
    for other in verdicts:
        if other not in held:
            held[0].warn(_("The thread also holds game {game}, on another chain.", game=other.game))
    return held


class _Thread:
    def __init__(self, opening: Post, talk: list[Post], audience: Audience) -> None:
        self.audience = audience
        self.gm = opening
        self.talk = talk
        """The posts so far that are not the tool's own."""
        self.heir, self.heirs_turn = "", 0
        self.reader = BlockReader()
        self.games: dict[str, Audit] = {}
        self.promised: set[tuple[str, int]] = set()
        self.headless: set[str] = set()
        """Seals that stand in the GM's posts with no block above them."""
        self.texts: set[str] = set()
        self.early: list[tuple[Block, Post]] = []
        """Blocks that stand above one they follow from, as when a deleted summary is posted again."""
        self.errata: list[tuple[Block, str]] = []
        """Those anywhere in the thread, with their authors."""
        self.rivals: list[tuple[Block, Post]] = []
        self.copies = Copies()
        self.told: dict[tuple[str, str, str], tuple[Block, Post]] = {}
        """Each block by its seal, its `text` and the revision of its post."""

    def _by_gm(self, post: Post) -> bool:
        by_heir = self.heir and proof_safe(post.author).casefold() == self.heir.casefold()
        if by_heir and (has_block(post.text) or find_markers(post.text)):
            self.gm, self.heir = post, ""
        if post.author_id and self.gm.author_id:
            return post.author_id == self.gm.author_id
        return post.author == self.gm.author

    def read(self, post: Post) -> None:
        by_gm, markers = self._by_gm(post), find_markers(post.text)
        if not (by_gm and markers):
            self.talk.append(post)
            for game in self.games.values():
                game.overhear(post)
        if not by_gm:
            with suppress(ProofError):
                self.rivals += [(block, post) for block in BlockReader().read(post.text)]
        elif not markers or post.text not in self.texts:
            self.texts.add(post.text)
            self.copies.add(post.text)
            self.promised |= {(marker.game, marker.turn) for marker in markers if marker.kind == "summary"}
            self.headless.update(_SEAL.findall(post.text))
            for block in self.reader.read(post.text):
                self.headless.discard(block.seal)
                self.told[block.seal, block.text, self.reader.revision] = block, post
                self._note_heir(block)
                self.early.append((block, post))
                while ready := next((one for one in self.early if not self._is_early(*one)), None):
                    self.early.remove(ready)
                    self._check(*ready)

    def _note_heir(self, block: Block) -> None:
        """At once, since the notice may have to wait for a summary that the heir posts again."""
        if block.gm and block.turn >= self.heirs_turn:
            self.heir, self.heirs_turn = block.gm, block.turn
        elif block.kind == "turn" and block.turn >= self.heirs_turn:
            self.heir = ""

    def _is_early(self, block: Block, post: Post) -> bool:
        if (game := self.games.get(block.game)) is None:
            return False
        awaited = [(one, author) for one, author in self.errata if one.seal not in game.seen]
        if block.kind == "erratum":  # Each lists the corrections of those before it.
            return block.turn >= game.trust.turn or any(
                (one.game, one.turn, author) == (block.game, block.turn, post.author)
                and one.rulings.items() < block.rulings.items()
                for one, author in awaited
            )
        return block.turn > game.trust.turn or (
            block.kind == "turn" and any(block.sealed(one.seal) == block for one, _author in awaited)
        )

    def _check(self, block: Block, post: Post) -> None:
        try:
            if block.game in self.games:
                self.games[block.game].check(block, post)
            elif block.kind == "opening":
                self.games[block.game] = Audit(block, post, self.talk, self.audience)
            elif any(game.trust.turn == block.turn for game in self.games.values()) or not self.games:
                raise ProofError(
                    block.says(
                        _("the first line names the game {game}, which has no opening post.", game=block.game)
                    )
                )
        except ProofError:
            raise
        except (PbpError, ValueError) as error:
            raise ProofError(
                block.says(_("the proof block cannot be replayed. {cause}", cause=error))
            ) from error

    def finish(self) -> list[Verdict]:
        self.reader.finish()
        for key, turn in sorted(self.promised | {(block.game, block.turn) for block, _post in self.early}):
            if (game := self.games.get(key)) and turn >= game.trust.turn:
                raise ProofError(
                    _(
                        "Turn {turn}: its proof block is missing, though the thread reaches turn {last}.",
                        turn=game.trust.turn,
                        last=turn,
                    )
                )
        if not self.games:
            raise ProofError(_("The opening post's proof block is damaged."))
        *_earlier, latest = self.games.values()
        if lost := self.headless.difference(*(game.seen for game in self.games.values())):
            raise ProofError(
                _(
                    "Turn {turn}: the proof block that ends with `seal: {seal}` has lost its first line.",
                    turn=latest.trust.turn,
                    seal=min(lost),
                )
            )
        for audit in self.games.values():
            audit.early_answers.check(audit.verdict)
        for (_seal, _text, revision), (block, post) in self.told.items():
            if game := self.games.get(block.game):
                for parts in self.copies.of(block, revision) if revision else [[post.text]]:
                    check_text(block, parts, game.told_by(block), game.verdict)
        for block, post in self.rivals:
            if game := self.games.get(block.game):
                game.weigh_rival(block, post)
        return [game.finish() for game in self.games.values()]
