"""An ordinary turn: time passes, orders are collected, and the GM posts."""

from contextlib import suppress

import pytest

from pbp.forum.paste.saved import write_post
from pbp.referee.drafts import posts_of
from pbp.referee.outbox import shown_draft
from pbp.referee.proof.block import find_markers
from pbp.referee.status import overview
from tests.model.world import STORY, Setup, Skip, World, step

SETUPS = [
    Setup("streetball", ({"rounds": 2}, {"rounds": 6}), "hold"),
    Setup("war", ({"campaign": True, "rounds": 2}, {"rounds": 3}, {"scenario": "prison"}), "wait"),
    Setup("freeform", ({"turns": 3}, {"turns": 0}), "post"),
]


class Routine(World):
    @step
    def run(self):
        if self.chance(0.7) or self.press("turn", "check") is None:
            self.cron()

    @step
    def wait(self):
        self.club.wait(hours=self.pick([1, 7, 30]))

    def pass_the_deadline(self):
        if (deadline := self.turn.deadline) and deadline > self.club.now:
            self.club.to_deadline(minutes=self.pick([1, 1, 300]))
        self.cron()

    @step
    def deadline(self):
        self.pass_the_deadline()

    # Pasting into pbp

    def saved_as(self, name, posts):
        path = self.home / name
        path.write_text("".join(write_post(one.author, one.time, one.text) for one in posts), "utf-8")
        return path

    def last_page(self):
        """The thread from the last summary on."""
        starts = [
            index
            for index, post in enumerate(self.forum.posts)
            if any((one.kind in STORY, one.part) == (True, 1) for one in find_markers(post.text))
        ]
        return self.forum.posts[max(starts, default=0) :]

    def new_messages(self):
        return [one for one in self.forum.messages if self.written.get(one.id, [0])[0] == self.players_turn]

    def bring_in(self, posts, channel):
        path = self.saved_as(f"{channel}.txt", posts)
        text = path.read_text("utf-8")
        return self.either(["import", f"--{channel}", path], "turn", "paste", text=text, channel=channel)

    def collect_by_hand(self):
        self.need(not self.polled)
        done = self.bring_in(self.last_page(), "public")
        if self.new_messages():
            done &= self.bring_in(self.new_messages(), "private")
        if done:
            self.hear()

    @step
    def paste_in(self):
        self.collect_by_hand()

    # Posting

    def copy_draft(self, draft):
        if self.chance(0.6):
            done = self.command("draft", "--draft", draft.revision)
        else:
            done = self.press("draft", "approve", {"revision": draft.revision}, act="copy")
        self.need(done is not None)
        self.clipboard = draft

    def paste_draft(self):
        """An honest GM looks first, and pastes only what the thread lacks."""
        draft, self.clipboard = self.clipboard, None
        self.need(draft and self.players_turn == draft.turn + (draft.kind == "erratum"))
        self.need(draft.revision not in (one.revision for one in self.markers()))
        if not draft.to:
            for part in draft.parts:
                self.club.say(self.gm, part)
        self.log.append(f"    pasted {draft.kind} {draft.turn} {draft.revision}")
        return draft

    def mark(self, draft):
        """Where pbp asks which text was pasted, the GM says."""
        if not self.either(
            ["approve", "--draft", draft.kind], "draft", "approve", {"revision": draft.revision}
        ):
            self.command("approve", "--draft", draft.revision)

    def publish(self, draft):
        if draft.revision not in (one.revision for one in self.markers()):  # Or only the mark was forgotten.
            self.copy_draft(draft)
            self.paste_draft()
        if not self.polled or draft.to or self.chance(0.2):
            self.mark(draft)
        self.cron()

    @step
    def copy(self):
        self.copy_draft(self.pick(self.turn.pending))

    @step
    def paste_what_was_copied(self):
        if not self.clipboard:
            self.copy_draft(self.pick(self.turn.pending))
            self.club.wait(hours=self.pick([0, 20]))
            self.cron()
        draft = self.paste_draft()
        if self.chance(0.7):
            self.mark(draft)

    @step
    def post_by_account(self):
        draft = self.pick(self.turn.pending)
        self.posted_by_gm.add(self.turn.number)
        self.either(
            ["approve", "--post", "--draft", draft.kind], "draft", "post", {"revision": draft.revision}
        )

    def missing_parts(self, table):
        """What the record has as posted and the thread lacks."""
        there = {(one.revision, one.part) for one in self.markers()}
        return [
            text
            for number in range(table.turn.number)
            for _, draft in posts_of(table, number)
            for part, text in enumerate(draft.parts, 1)
            if (draft.revision, part) not in there
        ]

    def mend_the_thread(self):
        for text in self.club.look(self.missing_parts):
            self.club.say(self.gm, text)

    # Doing as `pbp status` says

    def next_step(self):
        step = self.club.look(lambda table: overview(table).step)
        self.log.append(f"    next: {step}")
        if self.turn.number < self.players_turn:
            self.cron() if self.polled else self.collect_by_hand()
        elif step in ("post", "post_rest") or (step == "already_out" and not self.club.questions):
            self.post_the_rest() if step == "post_rest" else self.publish(self.club.draft)
        elif step == "send":
            self.publish(self.pick(draft for draft in self.turn.pending if draft.to))
        elif step == "paused":
            self.either(["resume"], "turn", "resume")
        elif step in ("answer", "already_out"):
            self.settle(next(iter(self.club.questions)))
        elif step == "paste":
            self.collect_by_hand()
            self.close_the_turn()
        elif step == "sending":
            self.club.wait(minutes=11)
            self.cron()
        else:
            before = self.turn.number, self.turn.phase
            self.pass_the_deadline()
            # An unattended story waits for as long as nobody writes.
            if before == (self.turn.number, self.turn.phase) and step == "wait" and self.polled:
                self.close_the_turn()
        return step

    def post_the_rest(self):
        draft = self.club.act(shown_draft)
        for part in self.turn.parts_left(draft):
            self.club.say(self.gm, draft.parts[part - 1])
        self.cron()

    def settle(self, who):
        if self.command("order", who, "--refuse", "--reason", "late") is None:
            self.command("order", who, self.idle, "--reason", "to go on")

    def finish(self):
        """Whatever was done, one more turn can be played, and then the whole thread verifies."""
        goal = self.turn.number + 1
        for _ in range(40):
            self.mend_the_thread()
            self.cron()
            with suppress(Skip):
                step = self.club.look(lambda table: overview(table).step)
                if step == "over" or (self.turn.number >= goal and step == "wait"):
                    break
                self.next_step()
        else:
            pytest.fail("The game cannot be driven on.")
        assert self.club.verify().turns == self.turn.number - 1
        self.club.look(self.require_a_clean_story)
