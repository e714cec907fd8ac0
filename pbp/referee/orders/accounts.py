"""Which forum account is whose: by the forum's id where there is one, else by the exact name."""

from collections.abc import Iterable

from pbp.forum.posts import Post
from pbp.language.text import folded
from pbp.referee.store.journal import Departed, Version
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


class Accounts:
    def __init__(self, table: Table, turn: Turn) -> None:
        self._record = table.record
        self._gm = table.config.forum.gm
        self._players = {seat.account: seat.who for seat in turn.terms.players if seat.account}
        self._departed = {one.account: one for one in turn.all(Departed)}
        given = {seat.account: seat.account_id for seat in turn.terms.players if seat.account_id}
        self.ids: dict[str, str] = table.record.recall("account ids", {}) | given

    def learn(self, posts: Iterable[Post]) -> None:
        """Pin each name to the first id seen with it, so that neither a rename nor a namesake misleads."""
        for post in posts:
            if post.author_id and (post.author == self._gm or post.author in self._players):
                self.ids.setdefault(post.author, post.author_id)
        self._record.remember("account ids", self.ids)

    def _is(self, account: str, author: str, author_id: str | None) -> bool:
        return author_id == self.ids[account] if author_id and account in self.ids else author == account

    def is_gm(self, post: Post) -> bool:
        return self._is(self._gm, post.author, post.author_id)

    def player(self, author: str, author_id: str | None) -> str | None:
        """The handle that this account plays."""
        if author in self._players and self._is(author, author, author_id):
            return self._players[author]
        return next(
            (who for account, who in self._players.items() if self._is(account, author, author_id)), None
        )

    def departed(self, author: str, author_id: str | None) -> Departed | None:
        """If this account gave up its character in this turn."""
        return next((one for name, one in self._departed.items() if self._is(name, author, author_id)), None)

    def writer_of(self, number: int, version: Version) -> str | None:
        """The handle that its author played when this version was written."""
        post = version.post
        if who := self.player(post.author, post.author_id):
            return who
        left, written = self.departed(post.author, post.author_id), post.edited_at or post.time
        in_time = left and (number <= left.through or (written and written <= left.at and not version.gone))
        return left.who if left and in_time else None

    def near_miss(self, author: str, author_id: str | None) -> bool:
        """A stranger whom the GM may have meant, with the name typed in another letter case."""
        return not self.player(author, author_id) and folded(author) in map(folded, self._players)
