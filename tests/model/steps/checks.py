"""What holds after every step, whatever was done."""

from collections import Counter

from pbp.referee.orders.counting import tally
from pbp.referee.orders.set_aside import set_aside
from pbp.referee.status import status_text, story_html
from pbp.referee.store import Ruling
from pbp.referee.store.journal import Configured
from tests.model.world import PRIVATE, STORY, World, check


class Checks(World):
    @check
    def every_timely_order_is_counted_or_asked_about(self, table):
        turn = table.turn
        for slot in tally(table, turn):
            letter = self.letters.get((turn.number, slot.who))
            if not (letter and letter.heard) or slot.question:
                continue
            read = [one.content.reading.order for one in [slot.source] if one]
            counted = letter.order in (str(slot.order), *read)
            ruled = any(
                slot.who == one.who and one.kind != "account" and one.at >= letter.time
                for one in turn.all(Ruling)
            )
            noted = any(note.name == slot.who for note in turn.notes)
            # An unattended game answers its own questions when orders close, and says why.
            held = turn.frozen and any(
                (one.post, one.reason) in ((letter.id, "unclear"), (letter.id, "late"))
                or slot.origin == "unclear"
                for one in set_aside(table)
            )
            assert counted or ruled or noted or held, f"{slot.who}'s {letter} is lost: {slot.order} stands"

    @check
    def nothing_late_or_foreign_counts_unasked(self, table):
        turn = table.turn
        for slot in tally(table, turn) if self.polled else ():
            accepted = any((one.kind, one.who) == ("accept", slot.who) for one in turn.rulings)
            if not slot.source or accepted or slot.source.version.pasted:
                continue
            post = slot.source.version.post
            assert post.id in self.written, f"a post from elsewhere counts: {post}"
            assert post.id not in self.foreign, f"another game's message counts: {post}"
            if turn.deadline and not post.edited:
                assert post.time <= turn.deadline + table.config.schedule.grace, f"a late post counts: {post}"

    @check
    def no_turn_closes_unbidden(self, table):
        turn = table.turn
        early = turn.frozen and turn.deadline and self.club.now < turn.deadline
        if early and turn.number not in self.closed_by_gm and not table.config.schedule.close_early:
            assert any(slot.decisive for slot in tally(table, turn)), "the turn closed early"

    @check
    def no_label_has_two_values(self, table):
        for turn in {table.turn, table.turn_at(max(table.turn.number - 1, 0))}:
            for block in (draft.block for draft in turn.drafts.values() if draft.block):
                for label, dice in block.dice.items():
                    for place, (die, face) in enumerate(one.split("=") for one in dice.split()):
                        assert self.faces.setdefault((block.turn, label, place, die), face) == face, label

    @check
    def nothing_private_is_public(self, table):
        turn = table.turn
        thread = "\n".join(post.text for post in self.forum.posts)
        drafts = "\n".join(part for draft in turn.pending if not draft.to for part in draft.parts)
        assert PRIVATE not in thread + drafts
        unspent = max(turn.number, self.players_turn, 1)
        assert table.record.secret(unspent).hex() not in thread
        assert table.record.secret(unspent + 1).hex() not in thread + drafts

    def require_a_clean_story(self, table):
        story = story_html(table)
        assert PRIVATE not in story
        assert table.record.secret(max(table.turn.number, 1)).hex() not in story

    @check
    def no_post_goes_out_twice(self, table):
        told = Counter((one.turn, one.part) if one.kind in STORY else one for one in self.markers())
        assert max(told.values(), default=1) == 1, told.most_common(1)

    @check
    def the_thread_verifies(self, table):
        markers = self.markers()
        whole = all(sum(other.revision == one.revision for other in markers) == one.parts for one in markers)
        if markers != self.verified and whole and self.players_turn and not self.missing_parts(table):
            verdict = self.club.verify()
            assert verdict.turns == self.players_turn - 1
            # The thread cannot always tell what a changed roster is called, or in what order it is listed.
            recast = any(table.turn_at(number).all(Configured) for number in range(table.turn.number + 1))
            assert recast or not verdict.accounts_of, "an honest turn's wording was left unchecked"
            self.verified = markers

    @check
    def the_status_can_be_shown(self, table):
        assert status_text(table, show_hidden=True)
