"""A role-playing table: early answers, the GM's rolls, secret rolls and the tracker."""

import re

from pbp.referee.drafts.secret_rolls import still_sealed
from tests.club import GM
from tests.model.world import Setup, World, check, step

SETUPS = [
    Setup("freeform", ({"counters": ["hp"]}, {"counters": ["hp"], "moves": "all"}), "post", settings)
    for settings in ({"orders": {"via": "public", "tag": "cup"}}, {})
]
SECRET_DIE = "d999983"
"""So large that its face turns up nowhere by chance."""


class Table(World):
    def at_a_table(self):
        self.need(self.setup.game == "freeform" and self.turn.number)

    @step
    def ask_for_dice(self):
        self.at_a_table()
        text = self.pick(
            ["/roll d20+1", "/roll d20; 2d6 # twice", f"/gmroll {SECRET_DIE}", "/hp -1", "Init: 1d20"]
        )
        self.write(who := self.anyone(), text)
        self.forget(self.players_turn, who)
        if self.chance(0.6):
            self.answer_the_dice()

    def answer_the_dice(self):
        self.cron() if self.polled else self.collect_by_hand()
        self.publish(self.pick(draft for draft in self.turn.pending if draft.kind == "rolls"))

    @step
    def roll_as_the_gm(self):
        who = self.pick(["gm", self.anyone()])
        if self.chance(0.3) and self.players_turn:
            self.club.say(GM, "The wind rises.\n/roll d12")
        elif self.chance(0.5):
            self.either(
                ("roll", "d20", "--as", who), "turn", "roll", {"form": "roll"}, dice="d20", roller=who
            )
        else:
            self.command("roll", SECRET_DIE, "--secret", "--as", who)

    @step
    def open_the_secret_rolls(self):
        self.either(("reveal",), "turn", "reveal")

    @step
    def keep_the_tracker(self):
        self.at_a_table()
        whose = ("--for", self.anyone())
        changes = [
            ("fight", "start"),
            ("monster", "Rat x1: hp 5/5"),
            ("hp", "-2", *whose),
            ("condition", "dazed 1", *whose),
        ]
        self.command("set", *self.pick(changes))

    @check
    def a_secret_roll_stays_secret_until_it_is_opened(self, table):
        thread = "\n".join(post.text for post in self.forum.posts)
        drafts = [draft for draft in table.turn.pending if not draft.to]
        for secret in still_sealed(table):
            opened = secret.fact.salt in thread or any(
                one.block and secret.fact.name in one.block.opens for one in drafts
            )
            public = thread + "".join(part for draft in drafts for part in draft.parts)
            face = secret.line.rolled.summary
            assert opened or len(face) < 5 or not re.search(rf"\b{face}\b", public), secret.fact.name

    @check
    def the_summary_keeps_every_roll_that_was_answered(self, table):
        summary = table.turn.waiting("summary")
        if not summary or table.turn.has_left(summary):
            return
        for answer in (one.block for one in table.turn.posted if one.kind == "rolls" and one.block):
            assert answer.totals.items() <= summary.block.totals.items()

    @check
    def no_roll_is_answered_twice(self, table):
        answers = [one.block for one in table.turn.posted if one.kind == "rolls" and one.block]
        labels = [label for block in answers for label in (*block.requests, *block.seals)]
        assert len(labels) == len(set(labels))
