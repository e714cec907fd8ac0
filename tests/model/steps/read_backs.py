"""Likely readings, and what pbp and a player write to each other about an order."""

from collections import Counter
from datetime import timedelta

from pbp.referee.orders.counting import tally
from pbp.referee.proof.block import find_markers
from tests.club import GM
from tests.model.world import World, check, step


class ReadBacks(World):
    @step
    def order_in_passing(self):
        """The model expects nothing of it, but a plain order that it follows must stand or be asked about."""
        self.need(self.setup.game in ("streetball", "war"))
        who, order = self.pick(self.sensible_orders().items())
        self.write(who, f"What a week it has been, friends. {order.capitalize()}.")
        self.cron()
        if self.chance(0.5):
            self.club.wait(minutes=self.pick([5, 70]))
            self.pass_the_deadline()

    @step
    def answer_with_a_number(self):
        self.need(
            self.polled and self.setup.game in ("streetball", "war") and self.is_timely(self.players_turn)
        )
        who, order = self.pick(self.sensible_orders().items())
        self.write(who, self.marked(self.idle), self.idle)
        self.write(who, f"What a week it has been, friends. {order.capitalize()}.")
        self.cron()
        self.need(who in self.club.questions)
        question = self.pick(
            [one for one in self.turn.posted if (one.kind, one.who) == ("question", who)][-1:]
        )
        number, choice = self.pick(enumerate(question.choices, 1))
        self.write(who, str(number), choice)
        self.cron()

    @check
    def no_message_goes_out_twice(self, _table):
        sent = (one for one in self.forum.messages if one.author == GM and one.id not in self.forgotten)
        told = Counter((one.to, marker) for one in sent for marker in find_markers(one.text))
        assert max(told.values(), default=1) == 1, told.most_common(1)

    @check
    def a_hidden_order_is_read_back_to_its_player_alone(self, table):
        accounts = {seat.who: seat.account for seat in table.turn.terms.players}
        for draft in (one for one in table.turn.pending if one.kind == "readback"):
            if draft.to:
                assert {accounts[who] for who in draft.orders} <= {draft.to}
            else:
                assert table.via == "public"

    @check
    def no_likely_reading_posts_itself_within_an_hour_of_its_read_back(self, table):
        turn = table.turn_at(max(table.turn.number - 1, 0))
        sent = turn.summary and turn.number not in self.posted_by_gm and turn.steps("approved", turn.summary)
        for slot in (slot for slot in tally(table, turn) if slot.likely) if sent else ():
            assert any(
                turn.drafts[one.revision].orders.get(slot.who) == str(slot.order)
                and one.at <= sent[0].at - timedelta(hours=1)
                for one in turn.steps("posted")
            ), f"{slot.who}'s likely reading was played unseen"
