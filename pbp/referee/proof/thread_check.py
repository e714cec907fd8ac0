"""Checking a game from its public thread alone: whose posts to trust, and which blocks they hold."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pbp.errors import PbpError
from pbp.forum.posts import Post
from pbp.referee.proof.audit import Audit, Verdict
from pbp.referee.proof.block import Block, BlockReader, ProofError, find_markers, has_block, proof_safe

_OPENING = re.compile(r"^[ \t]*pbp proof \d+: game (\w+), opening 0", re.M)
_ERRATUM_SEAL = re.compile(r"^[ \t]*pbp proof \d+: game \w+, erratum .*?^[ \t]*seal: (\w+)", re.M | re.S)


def verify(posts: Sequence[Post], commitment: str = "", gm: str = "") -> list[Verdict]:
    """A verdict for each game of the trusted GM in these posts. Raises ProofError at the first difference.

    The GM is whoever first posted an opening block, or the one with this commitment, or the account `gm`.
    """
    wanted = commitment.strip().lower()
    if wanted and len(wanted) < 16:
        raise PbpError("Give the whole commitment, or at least its first 16 characters.")
    if not any(has_block(post.text) for post in posts):
        raise PbpError(
            "There is no pbp proof block here. Give the game's public thread, from its opening post on."
        )
    openings = [
        (post, found[1])
        for post in posts
        if (found := _OPENING.search(post.text)) and gm in ("", post.author)
    ]
    committed = re.compile(rf"^[ \t]*commitment: {re.escape(wanted)}", re.M)
    last_piece = next((one for one in openings if committed.search(one[0].text)), None)
    if last_piece is None:
        which = f"with the commitment {wanted}" if wanted else "with its commitment"
        raise ProofError(
            f"The opening post {which}{f' by {gm}' if gm else ''} is not here. "
            "Give the thread from its opening post on."
        )
    opening = next(
        post for post, game in openings if (post.author, game) == (last_piece[0].author, last_piece[1])
    )
    start = posts.index(opening)
    thread = _Thread(opening, [post for post in posts[:start] if not find_markers(post.text)])
    thread.errata = {seal for post in posts for seal in _ERRATUM_SEAL.findall(post.text)}
    # Pages may be given out of order, and a block above the opening post must not go unchecked.
    above = [post for post in posts[:start] if has_block(post.text) and f"game {last_piece[1]}," in post.text]
    for post in (*posts[start:], *above):
        thread.read(post)
    return _holding_to(wanted, thread.finish())


def _holding_to(commitment: str, verdicts: list[Verdict]) -> list[Verdict]:
    """Only a block's own `commitment` line counts, never a look-alike in the prose around it."""
    held = [verdict for verdict in verdicts if verdict.commitments[0].startswith(commitment)]
    if not held:
        raise ProofError(f"The opening post commits to {verdicts[0].commitments[0]}, not to {commitment}.")
    held[0].warnings += [
        f"The thread also holds game {other.game}, on another chain."
        for other in verdicts
        if other not in held
    ]
    return held


class _Thread:
    def __init__(self, opening: Post, talk: list[Post]) -> None:
        self.gm = opening
        self.talk = talk
        """The posts so far that are not the tool's own."""
        self.heir = ""
        self.reader = BlockReader()
        self.games: dict[str, Audit] = {}
        self.promised: set[tuple[str, int]] = set()
        self.texts: set[str] = set()
        self.early: list[tuple[Block, Post]] = []
        """Blocks that stand above one they follow from, as when a deleted summary is posted again."""
        self.errata: set[str] = set()
        """The seals of errata anywhere in the thread, by which a block shows that it follows from one."""
        self.rivals: list[tuple[Block, Post]] = []

    def _by_gm(self, post: Post) -> bool:
        if self.heir and proof_safe(post.author).casefold() == self.heir.casefold() and has_block(post.text):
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
            self.promised |= {(marker.game, marker.turn) for marker in markers if marker.kind == "summary"}
            for block in self.reader.read(post.text):
                self.early.append((block, post))
                while ready := next((one for one in self.early if not self._is_early(one[0])), None):
                    self.early.remove(ready)
                    self._check(*ready)

    def _is_early(self, block: Block) -> bool:
        if (game := self.games.get(block.game)) is None:
            return False
        awaited = self.errata - game.seen.keys()
        return block.turn + (block.kind == "erratum") > game.trust.turn or (
            block.kind == "turn" and any(block.sealed(seal) == block for seal in awaited)
        )

    def _check(self, block: Block, post: Post) -> None:
        try:
            if block.game in self.games:
                self.games[block.game].check(block, post)
                self.heir = block.gm or ("" if block.kind == "turn" else self.heir)
            elif block.kind == "opening":
                self.games[block.game] = Audit(block, post, self.talk)
            elif any(game.trust.turn == block.turn for game in self.games.values()) or not self.games:
                raise ProofError(
                    f"{block.place}: the first line names the game {block.game}, which has no opening post."
                )
        except ProofError:
            raise
        except (PbpError, ValueError) as error:
            raise ProofError(f"{block.place}: the proof block cannot be replayed. {error}") from error

    def finish(self) -> list[Verdict]:
        self.reader.finish()
        for key, turn in sorted(self.promised | {(block.game, block.turn) for block, _ in self.early}):
            if (game := self.games.get(key)) and turn >= game.trust.turn:
                raise ProofError(
                    f"Turn {game.trust.turn}: its proof block is missing, "
                    f"though the thread reaches turn {turn}."
                )
        if not self.games:
            raise ProofError("The opening post's proof block is damaged.")
        for block, post in self.rivals:
            if game := self.games.get(block.game):
                game.weigh_rival(block, post)
        return [game.verdict for game in self.games.values()]
