"""Checking one game's proof blocks in order: the chain, every die, and a replay of every turn."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from pbp.dice.chain import CHAIN_LENGTH, earlier
from pbp.forum.posts import Post
from pbp.games.protocol import AnyGame, Facts, Replay
from pbp.games.registry import load_game
from pbp.messages import Audience, ByFrontEnd, _
from pbp.referee.proof.beacon_check import Rounds, check_beacon, named_round
from pbp.referee.proof.block import Block, Lines, ProofError, changed, check_seal
from pbp.referee.proof.choices import check_labels, list_choices, list_names
from pbp.referee.proof.differences import FalseResult, compare, when
from pbp.referee.proof.early_answers import ANSWER, EarlyAnswers
from pbp.referee.proof.results import dice_for, game_under, rules_line, with_results
from pbp.referee.proof.sealed_facts import Ledger
from pbp.referee.proof.sealed_turns import SecretGame, is_sealed
from pbp.referee.proof.secret_rolls import SecretRolls
from pbp.referee.proof.seed_check import PostedSeeds
from pbp.referee.proof.text.account import PublicTurn
from pbp.referee.proof.verdict import Verdict

_BEYOND_CORRECTION = (
    "rules",
    "seeds",
    "beacon",
    "closed",
    "commitment",
    "secret_rolls",
    "overrides",
    "requests",
)


@dataclass(frozen=True)
class Trust:
    """All that the thread has established before a turn."""

    turn: int
    facts: Facts
    seal: str
    commitment: str
    seeds: tuple[str, ...]
    seeding: Block | None
    """The block that committed to the chain, until a later one lists the players' words."""
    rounds: Rounds
    names: Lines

    @property
    def seeds_own_turn(self) -> bool:
        """A commitment in format 1 promised the seeds to the very turn that gathers them."""
        return bool(self.seeding and self.seeding.version == 1)


class Audit:
    def __init__(self, opening: Block, post: Post, above: Sequence[Post], audience: Audience) -> None:
        """`above` is the talk that stands before the opening post."""
        self.installed = load_game(opening.rules.partition(" ")[0])
        self.game = self._named_rules(opening)
        """The game under the rules that were named last."""
        self.verdict = Verdict(audience, opening.game, opening.rules, [post.author], [opening.commitment])
        self.trust = Trust(
            1,
            opening.position,
            opening.seal,
            opening.commitment,
            (),
            opening,
            named_round(opening, post),
            opening.names,
        )
        self.before_last = self.trust
        self.seen = {opening.seal: opening}
        self.turns: dict[str, PublicTurn] = {}
        """By the seal of each block that was replayed."""
        self.last = opening
        self.posted_seeds = PostedSeeds(above)
        self.early_answers = EarlyAnswers()
        self.chain_began = 0
        self.handed_over = False
        check_seal(opening, "")
        list_names(opening, self.verdict)
        self.ledger = Ledger()
        self.ledger.take(opening)
        self.secret_rolls = SecretRolls()
        self.secret_rolls.take(opening, (), self.verdict)
        self.secret_game = SecretGame(opening, self.ledger) if self.game.keeps_secrets else None

    def finish(self) -> Verdict:
        if names := self.ledger.still_sealed:
            self.verdict.leave_unchecked(_("Still sealed: {names}.", names=", ".join(names)))
        for block in self.secret_game.unchecked if self.secret_game else ():
            self.verdict.leave_unchecked(block.says(_("it is sealed, and is replayed when the game ends.")))
            self.verdict.sealed_turns.append(block.turn)
        self.verdict.sealed_dice = sum(self.secret_game.dice.values()) if self.secret_game else 0
        newer = [block.turn for block in self.seen.values() if block.version > 1]
        if newer and max(self.verdict.accounts_of, default=-1) >= min(newer):
            self.verdict.wording_in_doubt = True
        return self.verdict

    def told_by(self, block: Block) -> PublicTurn | None:
        """None for a block that tells of no turn, such as the opening, or of one that is still sealed."""
        turn, opened = self.turns.get(block.seal), self.secret_game.unsealed if self.secret_game else {}
        if turn is None or (is_sealed(block, turn.game) and block.seal not in opened):
            return None
        return replace(turn, unsealed=opened.get(block.seal))

    def overhear(self, post: Post) -> None:
        """A post that is not the tool's own."""
        self.posted_seeds.overhear(post, gathering=bool(self.trust.seeding))

    def weigh_rival(self, block: Block, post: Post) -> None:
        """A block from an account that is not trusted, once all trusted ones have been checked."""
        if _opens(block.secret, self.trust.commitment):
            rival = _(
                "{author} posted it with the true secret, but the account trusted as the GM is {gm}.",
                author=post.author,
                gm=self.verdict.accounts[-1],
            )
            raise ProofError(
                block.says(rival),
                ByFrontEnd(
                    terminal=_("If {author} opened the game, say so with --gm.", author=post.author),
                    desk=_("If {author} opened the game, give that as the GM's account.", author=post.author),
                ),
            )
        self.verdict.warn(
            _("A proof block posted by {author}, who is not the GM, was ignored.", author=post.author)
        )

    def check(self, block: Block, post: Post) -> None:
        if self.seen.get(block.seal) == block:
            return
        self.seen[block.seal] = block
        if post.author not in self.verdict.accounts:
            self.verdict.accounts.append(post.author)
        self.ledger.take(block)
        if block.kind == "notice":
            self._check_notice(block, post)
        elif block.kind == ANSWER:
            self.early_answers.add(block)
            if block.turn == self.trust.turn:
                self.secret_rolls.take(block, self.trust.seeds, self.verdict)
                if block.requests:  # Of secret rolls alone there is nothing to tell.
                    self.turns[block.seal] = PublicTurn(block, self.game, {}, (), self.trust.names)
        elif block.kind == "erratum" and block.turn == self.trust.turn - 1 > 0:
            self._check_erratum(block, post)
        elif block.kind == "turn" and block.turn == self.trust.turn:
            self._check_turn(block, post)
        else:
            raise ProofError(block.says(_("the thread holds two different proof blocks for it.")))

    def _check_notice(self, block: Block, post: Post) -> None:
        check_seal(block, "")
        if block.turn == self.trust.turn and self.trust.rounds:
            self.trust = replace(self.trust, rounds=self.trust.rounds + named_round(block, post))
        if block.gm:
            self.handed_over = True
            self.verdict.remark(
                _("Turn {turn}: the game was handed over to {gm}.", turn=block.turn, gm=block.gm)
            )

    def _check_turn(self, block: Block, post: Post) -> None:
        verdict = self.verdict
        check_beacon(block, self.trust.rounds, verdict)
        self._check_seeds(block)
        check_labels(block, self.trust.facts, verdict)
        self._check_sources(block)
        if block.rules:
            self._change_rules(block)
        self.before_last = self.trust
        self._play(block, post, self.trust)
        list_choices(block, verdict)
        verdict.commitments += [block.commitment] if block.commitment else []
        self.early_answers.add(block)
        self.secret_rolls.take(block, self.before_last.seeds, verdict)
        verdict.turns += 1
        verdict.dice += sum(line.count("=") for line in block.dice.values())

    def _check_erratum(self, block: Block, post: Post) -> None:
        posted, rounds = self.last, self.trust.rounds
        for part in _BEYOND_CORRECTION:
            if getattr(block, part) != getattr(posted, part):
                raise ProofError(
                    block.says(_("an erratum may change only orders, but `{part}` differs too.", part=part))
                )
        self._play(block, post, self.before_last)
        self.turns[block.seal] = replace(self.turns[block.seal], corrects=posted.orders)
        if block.names != posted.names:
            list_names(block, self.verdict)
        self.trust = replace(self.trust, rounds=rounds or self.trust.rounds)
        for who in {**posted.orders, **block.orders}:
            if posted.orders.get(who) != block.orders.get(who):
                self.verdict.remark(
                    _(
                        "Turn {turn} was corrected after its dice were public: {who}: {was} became {now}.",
                        turn=block.turn,
                        who=who,
                        was=posted.orders.get(who, _("no order")),
                        now=block.orders.get(who, _("no order")),
                    )
                )

    def _check_seeds(self, block: Block) -> None:
        trust = self.trust
        if (block.seeds and not trust.seeding) or (trust.seeds_own_turn and not block.seeds):
            raise ProofError(block.says(_("the line `seeds` belongs once after each commitment.")))
        if block.seeds:
            self.posted_seeds.check(block, self.verdict)
        if trust.seeding and block.turn > trust.seeding.turn + 1:
            unseeded = _(
                "rolled without the players' seeds. That is right only if the turn before it closed "
                "ahead of the deadline for seeds."
            )
            self.verdict.take_seed(block.says(unseeded))

    def _check_sources(self, block: Block) -> None:
        """A GM who dislikes the coming dice could change where they come from."""
        warn = self.verdict.warn
        if block.commitment:
            if not self.handed_over and block.turn - self.chain_began < CHAIN_LENGTH - 1:
                warn(block.says(_("a new chain begins, though the old one had not run out.")))
            self.chain_began, self.handed_over = block.turn, False
        if self.last.beacon and not block.beacon:
            warn(block.says(_("the beacon is no longer used.")))

    def _named_rules(self, block: Block) -> AnyGame:
        if game := game_under(self.installed, block.rules):
            return game
        unknown = _(
            "the line `rules: {named}` names rules that this pbp does not have (it has {ours}). "
            "Install a version of pbp, or of the game, that has them.",
            named=block.rules,
            ours=rules_line(self.installed),
        )
        raise ProofError(block.says(unknown))

    def _change_rules(self, block: Block) -> None:
        was, self.game = self.game, self._named_rules(block)
        change = _("the rules changed from {was} to {now}.", was=rules_line(was), now=block.rules)
        # Going back would let a GM play each turn by whichever rules suit its dice.
        tell = self.verdict.warn if self.game.rules_version < was.rules_version else self.verdict.remark
        tell(block.says(change))

    def _play(self, block: Block, post: Post, trust: Trust) -> None:
        if not _opens(block.secret, trust.commitment):
            false = _(
                "the line `secret: {secret}` is not the promised secret. Its SHA-256 should be {commitment}.",
                secret=block.secret,
                commitment=trust.commitment,
            )
            moment = when(block, "")
            raise ProofError(
                _("In {turn} the dice were not rolled from the promised secret.", turn=moment),
                block.says(false),
            )
        seeds = block.seed_words if trust.seeds_own_turn else trust.seeds
        dice, before = dice_for(block, seeds), block.played_from(trust.facts)
        claimed = changed(before, block.position)
        replay = (
            Replay(claimed)
            if is_sealed(block, self.game)
            else self.game.replay(before, block.orders, dice, claimed)
        )
        turn = self.turns[block.seal] = PublicTurn(
            block, self.game, before, seeds, changed(trust.names, block.names)
        )
        try:
            compare(block, with_results(block, self.game, dice, before, replay.facts)[0])
        except FalseResult as false_result:
            raise false_result.told(turn.title(self.verdict.audience.language)) from None
        if self.secret_game:
            self.secret_game.take(turn)
        check_seal(block, trust.seal)
        for what in replay.unchecked:
            self.verdict.leave_unchecked(block.says(what))
        self.last = block
        self.trust = Trust(
            block.turn + 1,
            replay.facts,
            block.seal,
            block.commitment or block.secret,
            () if block.commitment else block.seed_words or seeds,
            block if block.commitment else None if block.seeds else trust.seeding,
            named_round(block, post),
            turn.names,
        )


def _opens(secret: str, commitment: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{64}", secret)) and earlier(bytes.fromhex(secret)).hex() == commitment
