"""Checking one game's proof blocks in order: the chain, every die, and a replay of every turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from pbp.dice.beacon import round_time
from pbp.dice.chain import CHAIN_LENGTH, earlier
from pbp.forum.posts import Post
from pbp.games.protocol import AnyGame, Facts
from pbp.games.registry import load_game
from pbp.language.markup import live_words
from pbp.referee.proof.block import Block, ProofError, changed
from pbp.referee.proof.results import dice_for, rules_line, with_results
from pbp.referee.proof.seeds import split_seed

_Seeds = dict[str, tuple[str, Post]]


@dataclass
class Verdict:
    """One game whose every proof block held."""

    game: str
    rules: str
    accounts: list[str]
    commitments: list[str]
    turns: int = 0
    dice: int = 0
    beacon_turns: int = 0
    remarks: list[str] = field(default_factory=list)
    """Rulings and errata: things that a player may want to look at."""
    seeds: list[str] = field(default_factory=list)
    """Each seed that entered the keys, with who posted it and when."""
    unchecked: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Trust:
    """All that the thread has established before a turn."""

    turn: int
    facts: Facts
    seal: str
    commitment: str
    seeds: tuple[str, ...] | None
    """None while the players' words are being gathered."""
    rounds: tuple[tuple[int, Post], ...] = ()
    """Each beacon round named for the turn, with the post that named it."""


class Audit:
    def __init__(self, opening: Block, post: Post, above: Sequence[Post]) -> None:
        """`above` is the talk that stands before the opening post."""
        self.game: AnyGame = load_game(opening.rules.partition(" ")[0])
        self._check_rules(opening)
        self.verdict = Verdict(opening.game, opening.rules, [post.author], [opening.commitment])
        self.trust = _Trust(
            1, opening.position, opening.seal, opening.commitment, None, _named_round(opening, post)
        )
        self.before_last = self.trust
        self.seen = {opening.seal: opening}
        self.last = opening
        self.seeds: _Seeds = {}
        """Each author's last seed."""
        self.seeds_above = {author: seed for one in above for author, seed in _seed_in(one).items()}
        """The same from above the commitment, where they stand once its post is deleted and posted again."""
        self.chain_began = 0
        self.handed_over = False
        _check_seal(opening, "")

    def overhear(self, post: Post) -> None:
        """A post that is not the tool's own."""
        (self.seeds if self.trust.seeds is None else self.seeds_above).update(_seed_in(post))

    def weigh_rival(self, block: Block, post: Post) -> None:
        """A block from an account that is not trusted, once all trusted ones have been checked."""
        if _opens(block.secret, self.trust.commitment):
            raise ProofError(
                f"{block.place}: {post.author} posted it with the true secret, "
                "but the account trusted as the GM "
                f"is {self.verdict.accounts[-1]}. If {post.author} opened the game, say so with --gm."
            )
        self.verdict.warnings.append(
            f"A proof block posted by {post.author}, who is not the GM, was ignored."
        )

    def check(self, block: Block, post: Post) -> None:
        if self.seen.get(block.seal) == block:
            return
        self.seen[block.seal] = block
        if post.author not in self.verdict.accounts:
            self.verdict.accounts.append(post.author)
        if block.kind == "notice":
            _check_seal(block, "")
            if block.turn == self.trust.turn and self.trust.rounds:
                self.trust = replace(self.trust, rounds=self.trust.rounds + _named_round(block, post))
            if block.gm:
                self.handed_over = True
                self.verdict.remarks.append(f"Turn {block.turn}: the game was handed over to {block.gm}.")
        elif block.kind == "erratum" and block.turn == self.trust.turn - 1 > 0:
            self._check_erratum(block, post)
        elif block.kind == "turn" and block.turn == self.trust.turn:
            self._check_beacon(block)
            self._check_seeds(block)
            self._check_choices(block)
            self.before_last = self.trust
            self._play(block, post, self.trust)
            self.verdict.turns += 1
            self.verdict.dice += sum(line.count("=") for line in block.dice.values())
        else:
            raise ProofError(f"{block.place}: the thread holds two different proof blocks for it.")

    def _check_erratum(self, block: Block, post: Post) -> None:
        posted, rounds = self.last, self.trust.rounds
        for part in ("seeds", "beacon", "closed", "commitment", "overrides", "requests"):
            if getattr(block, part) != getattr(posted, part):
                raise ProofError(
                    f"{block.place}: an erratum may change only orders, but `{part}` differs too."
                )
        self._play(block, post, self.before_last)
        self.trust = replace(self.trust, rounds=rounds or self.trust.rounds)
        self.verdict.remarks += [
            f"Turn {block.turn} was corrected after its dice were public: {who}: "
            f"{posted.orders.get(who, 'no order')} became {block.orders.get(who, 'no order')}."
            for who in {**posted.orders, **block.orders}
            if posted.orders.get(who) != block.orders.get(who)
        ]

    def _check_choices(self, block: Block) -> None:
        """Ways in which a GM could pick other dice while every line still adds up."""
        asked: dict[str, int] = {}
        cast = "\n".join([*block.orders, *map(" ".join, changed(self.trust.facts, block.overrides).items())])
        for label in block.requests:
            who = label.rpartition(" roll ")[0]
            asked[who] = asked.get(who, 0) + 1
            if label != f"{who} roll {asked[who]}":
                raise ProofError(f"{block.place}: the line `{label}` is out of its sequence of requests.")
            if who not in block.orders and not re.search(rf"(?<!\w){re.escape(who)}(?!\w)", cast):
                self.verdict.warnings.append(f"{block.place}: `{label}` names nobody known in this game.")
        if block.commitment:
            if not self.handed_over and block.turn - self.chain_began < CHAIN_LENGTH:
                self.verdict.warnings.append(
                    f"{block.place}: a new chain begins, though the old one had not run out."
                )
            self.chain_began, self.handed_over = block.turn, False
        if self.last.beacon and not block.beacon:
            self.verdict.warnings.append(f"{block.place}: the beacon is no longer used.")

    def _check_rules(self, block: Block) -> None:
        if block.rules and block.rules != rules_line(self.game):
            raise ProofError(
                f"{block.place}: the line `rules: {block.rules}` names rules that this pbp does not have "
                f"(it has {rules_line(self.game)}). Upgrade pbp."
            )

    def _play(self, block: Block, post: Post, trust: _Trust) -> None:
        self._check_rules(block)
        if not _opens(block.secret, trust.commitment):
            raise ProofError(
                f"{block.place}: the line `secret: {block.secret}` is not the promised secret. "
                f"Its SHA-256 should be {trust.commitment}."
            )
        seeds = block.seed_words if trust.seeds is None else trust.seeds
        dice, before = dice_for(block, seeds), changed(trust.facts, block.overrides)
        replay = self.game.replay(before, block.orders, dice, changed(before, block.position))
        _compare(block, with_results(block, self.game, dice, before, replay.facts)[0])
        _check_seal(block, trust.seal)
        verdict = self.verdict
        verdict.unchecked += [f"{block.place}: {what}" for what in replay.unchecked]
        if block.kind == "turn":
            verdict.remarks += [f"{block.place}, ruling {key}: {text}" for key, text in block.rulings.items()]
            verdict.remarks += [
                f"{block.place}, set by the GM: {key}: {value}" for key, value in block.overrides.items()
            ]
            verdict.commitments += [block.commitment] if block.commitment else []
        self.last = block
        self.trust = _Trust(
            block.turn + 1,
            replay.facts,
            block.seal,
            block.commitment or block.secret,
            None if block.commitment else seeds,
            _named_round(block, post),
        )

    def _check_seeds(self, block: Block) -> None:
        if (self.trust.seeds is None) != bool(block.seeds):
            raise ProofError(
                f"{block.place}: the line `seeds` belongs in the first turn of a chain, and only there."
            )
        if not block.seeds:
            return
        if list(block.seed_words) != sorted(set(block.seed_words)):
            raise ProofError(f"{block.place}: the line `seeds` must list each seed once, in order.")
        # A GM who knows the secret could try out words of their own until the dice suit them.
        out = round_time(int(block.beacon.split()[0])) if block.beacon else None
        warn, unclaimed = self.verdict.warnings.append, set(block.seed_words) - _words(self.seeds)
        seeds = {
            author: seed for author, seed in self.seeds_above.items() if seed[0] in unclaimed
        } | self.seeds
        for author, (words, post) in seeds.items():
            written = post.edited_at or post.time
            when = f" at {written:%Y-%m-%d %H:%M %Z}" if written else ""
            seed = f'the seed "{words}" posted by {author}{when}'
            if words not in block.seed_words:
                warn(
                    f"{block.place}: {seed} was left out. "
                    "That is right only if it was late or not a player's."
                )
            elif out and written and written >= out:
                warn(f"{block.place}: {seed} came after the beacon.")
            elif author in self.seeds:
                self.verdict.seeds.append(f"{block.place} took {seed}.")
            else:
                self.verdict.seeds.append(
                    f"{block.place} took {seed}. It stands above the commitment, which is right only if that "
                    "post was deleted and posted again unchanged: --commitment checks an opening post."
                )
        for words in sorted(unclaimed - _words(seeds)):
            warn(f'{block.place}: "{words}" is nobody\'s last seed in this thread.')
        left_out = {author: seed for author, seed in self.seeds.items() if seed[0] not in block.seed_words}
        self.seeds, self.seeds_above = {}, left_out

    def _check_beacon(self, block: Block) -> None:
        """The round must be the last one that was named before its predecessor came out."""
        rounds, used = self.trust.rounds, block.beacon.partition(" ")[0]
        possible = {rounds[0][0]} if rounds else set()
        for later, notice in rounds[1:]:
            first, last = _written_between(notice)
            stay = {number for number in possible if last is None or last >= round_time(number)}
            moves = any(first is None or first < round_time(number) for number in possible)
            possible = stay | ({later} if moves else set())
        if used not in (set(map(str, possible)) or {""}):
            named = " or ".join(map(str, sorted(possible))) or "none"
            raise ProofError(
                f"{block.place}: the line `beacon` uses round {used or 'none'}; the thread named {named}."
            )
        if len(possible) > 1:
            self.verdict.warnings.append(
                f"{block.place}: the posts' times do not show which beacon round was binding."
            )
        if rounds and (named_at := _written_between(rounds[0][1])[0]) and named_at >= round_time(int(used)):
            self.verdict.warnings.append(
                f"{block.place}: its beacon round was already out when it was named."
            )
        if used and block.closed:
            self.verdict.warnings.append(
                f"{block.place}: its beacon round came out at {round_time(int(used)):%Y-%m-%d %H.%M} UTC, "
                f"but orders closed at {block.closed}, so the GM could have known the dice before then."
            )
        self.verdict.beacon_turns += bool(used)


def _seed_in(post: Post) -> _Seeds:
    words = split_seed(live_words(post.words))[0]
    return {post.author: (words, post)} if words else {}


def _words(seeds: _Seeds) -> set[str]:
    return {words for words, _ in seeds.values()}


def _written_between(post: Post) -> tuple[datetime | None, datetime | None]:
    if post.edited:
        return post.time, post.edited_at and post.edited_at + timedelta(seconds=post.time_step - 1)
    return post.time, post.time and post.time + timedelta(seconds=post.time_step - 1)


def _named_round(block: Block, post: Post) -> tuple[tuple[int, Post], ...]:
    return ((int(block.next_round[:12]), post),) if block.next_round else ()


def _opens(secret: str, commitment: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{64}", secret)) and earlier(bytes.fromhex(secret)).hex() == commitment


def _check_seal(block: Block, previous: str) -> None:
    if block.sealed(previous).seal != block.seal:
        raise ProofError(
            f"{block.place}: the line `seal: {block.seal}` does not match. A line of this block, "
            "or of the one "
            "before it, was changed after it was drafted."
        )


def _compare(posted: Block, replayed: Block) -> None:
    for section in ("dice", "totals", "position"):
        theirs, ours = getattr(posted, section), getattr(replayed, section)
        for key in {**ours, **theirs}:
            if key not in theirs:
                raise ProofError(
                    f"{posted.place}: the line `{key}: {ours[key]}` is missing from `{section}`."
                )
            if theirs[key] != ours.get(key):
                should = (
                    f"The replay gives `{key}: {ours[key]}`."
                    if key in ours
                    else "The replay has no such line."
                )
                raise ProofError(f"{posted.place}: the line `{key}: {theirs[key]}` is wrong. {should}")
