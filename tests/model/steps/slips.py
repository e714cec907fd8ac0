"""Honest mistakes, and what befalls a computer."""

import shutil
import sys
from contextlib import suppress
from datetime import timedelta

from pbp.errors import PbpError
from pbp.referee.outbox import posting
from pbp.referee.proof.block import find_markers
from pbp.referee.running import run
from pbp.referee.store.journal import FixedRoll
from tests.club import ACCOUNTS
from tests.model.world import STORY, Skip, World, step


class Killed(BaseException):
    """Nothing of pbp's catches it, and an open transaction is lost as it is when a process dies."""


class Slips(World):
    @step
    def close_twice(self):
        self.need(self.polled and self.turn.number == self.players_turn)
        self.close_the_turn()
        self.clipboard = self.turn.waiting("summary")
        self.paste_draft()
        self.command("draft", "--now")

    @step
    def mark_without_pasting(self):
        draft = self.pick(one for one in self.turn.pending if not self.turn.has_left(one))
        self.need(
            self.turn.number == self.players_turn
            and draft.revision not in [one.revision for one in self.markers()]
        )
        if self.polled:
            assert self.command("approve", "--draft", draft.revision) is None or draft.to, "it did not ask"
        self.need(not draft.to and self.command("approve", "--draft", draft.revision, "--anyway"))
        if self.chance(0.5):
            with suppress(Skip):
                self.send_order()
        if not self.either(["approve", "--undo"], "draft", "take_back"):
            assert self.turn.all(FixedRoll), "the mark cannot be taken back, though no die was cast"
            self.mend_the_thread()

    @step
    def open_a_tab(self):
        self.tab = self.page("turn"), self.turn.number

    @step
    def use_an_old_tab(self):
        self.need(self.tab)
        page, number = self.tab
        act = self.pick(["close", "extend", "pause", "reopen", "remind", "refuse", "accept"])
        self.closed_by_gm |= {number} if act == "close" else set()
        self.press(page, act, reason="from an old tab")

    @step
    def import_two_files_with_no_flag(self):
        self.need(not self.polled and self.hidden)
        self.send_order()
        self.command(
            "import", self.saved_as("a.txt", self.last_page()), self.saved_as("b.txt", self.new_messages())
        )
        self.collect_by_hand()

    @step
    def change_a_draft_that_is_already_pasted(self):
        self.need(draft := self.turn.waiting("summary"))
        self.copy_draft(draft)
        self.paste_draft()
        self.command("order", self.anyone(), self.idle, "--reason", "by phone")
        self.mark(draft)

    @step
    def replace_a_player_who_has_ordered(self):
        self.need(self.polled)
        self.cron()
        who = self.pick(who for number, who in self.letters if number == self.turn.number)
        self.command("replace", who, f"heir_{len(self.log)}")
        self.saved = None

    @step
    def poll_a_wrong_topic(self):
        self.need(self.polled and self.turn.number)
        for account in ACCOUNTS.values():
            self.club.say(account, self.marked(self.idle), topic=9)
        self.club.edit_config("t=1", "t=9")
        self.command("run")
        self.club.edit_config("t=9", "t=1")

    @step
    def run_with_a_wrong_clock(self):
        self.need(self.polled)
        self.clock_error = timedelta(hours=self.pick([-30, -3, 3, 30, 60]))
        self.command("run")
        self.clock_error = timedelta()

    @step
    def run_with_the_forum_down(self):
        self.need(self.polled)
        self.forum.fail("bot check", times=None)
        self.command("run")
        self.forum.mend()

    @step
    def delete_an_own_post(self):
        self.need(self.polled)
        self.cron()
        post = self.pick(
            post
            for post in self.forum.posts
            if any(one.kind in STORY and one.turn < self.turn.number for one in find_markers(post.text))
        )
        self.need(post.author == self.gm)
        self.forum.delete(post.id)
        self.log.append(f"    {post.text[-40:]!r}")
        self.cron()
        assert "post_deleted" in self.club.notes or self.turn.phase == "over", "a deleted post went unnoticed"
        self.club.say(self.gm, post.text)
        self.saved = None  # An older backup could not tell where in the thread that turn began.

    @step
    def kill(self):
        calls = iter(range(self.whim.randrange(1, self.pick([300, 3000]))))

        def trace(frame, *_):
            if (
                "referee" in frame.f_code.co_filename
                and not frame.f_code.co_flags & 0x20
                and next(calls, None) is None
            ):
                raise Killed

        def dying(table):
            sys.settrace(trace)
            try:
                act(table)
            finally:
                sys.settrace(tracing)

        act, tracing = self.pick([run, run, posting.post]), sys.gettrace()
        self.posted_by_gm |= set() if act is run else {self.turn.number}
        with suppress(Killed, PbpError):
            self.club.act(dying)

    # Backups

    def back_up(self):
        (path := self.home / "backup.zip").unlink(missing_ok=True)
        self.saved_in = self.turn.number
        self.saved = path if self.command("backup", path) is not None else None

    def restore(self):
        shutil.rmtree(self.club.folder)
        assert self.command("restore", self.saved, self.club.folder) is not None
        self.clipboard = self.tab = None
        self.forgotten = {message.id for message in self.forum.messages}
        for letter in self.letters.values():
            letter.heard = False

    @step
    def backup(self):
        self.back_up()

    @step
    def lose_the_folder(self):
        self.need(self.saved and self.polled)
        # The thread has only a digest of a sealed turn's orders, so the GM is told to back up after each.
        since = range(self.saved_in, self.turn.number + 1)
        self.need(not self.club.look(lambda table: any(table.turn_at(one).procedure.sealed for one in since)))
        secrets = self.club.folder / "secrets.toml"
        password = secrets.read_bytes() if secrets.exists() else None
        self.restore()
        if password:
            secrets.touch(0o600)
            secrets.write_bytes(password)
        self.cron()

    @step
    def hand_over(self):
        self.need(not self.hidden and self.turn.number == self.players_turn)
        heir = f"{self.gm}x"
        self.need(self.either(["handover", heir], "settings", "handover", heir=heir))
        self.publish(self.turn.waiting("handover"))
        self.need(self.turn.heir)
        self.back_up()
        self.restore()
        self.gm = heir
        self.back_up()  # As the new GM is told to.

    @step
    def copy_for_another_table(self):
        self.need(not self.turn.number and not self.players_turn)
        own = self.club.look(lambda table: table.record.secret(1))
        folder, self.club.folder = self.club.folder, shutil.copytree(self.club.folder, self.home / "twin")
        self.club.edit_config("[[players]]", '[[players]]\nname = "Twin"\naccount = "twin"\n\n[[players]]')
        if self.command("run") is not None:
            assert self.club.look(lambda table: table.record.secret(1)) != own, "two tables share a chain"
        shutil.rmtree(self.club.folder)
        self.club.folder = folder
