"""The GM's seldom-used acts: ending and putting away, logging in, and the tools."""

import shutil

from pbp.referee.running import look_at_game
from tests.club import GM
from tests.model.world import PRIVATE, World, step


class Keeping(World):
    @step
    def end_and_think_again(self):
        self.need(self.either(["end"], "settings", "end", confirmed="end"))
        assert self.command("resume") is not None

    @step
    def archive_and_bring_back(self):
        self.need(self.either(["archive"], "settings", "archive", confirmed="archive"))
        assert self.either(["archive", "--undo"], "settings", "unarchive")

    @step
    def save_the_settings_untouched(self):
        before = self.club.look(lambda table: table.config)
        self.press("settings", "save")
        assert self.club.look(lambda table: table.config) == before

    @step
    def mistype_the_password(self):
        self.need(self.polled)
        assert self.press("settings", "login", password="a slip") is None
        self.cron()

    @step
    def log_in_again(self):
        self.need(self.club.look(lambda table: table.config.logs_in) and self.gm == GM)
        assert self.command("login", typed="a slip") is None
        assert self.command("login", typed=self.forum.password(GM)) is not None

    @step
    def clear_the_inbox(self):
        self.need(self.club.look(lambda table: table.config.logs_in))
        if self.command("clear-inbox") is not None:
            self.saved = None  # A backup could not read those messages again.

    @step
    def delete_and_bring_back(self):
        assert self.command("delete", self.club.folder) is not None
        assert self.command("delete", self.club.folder, "--undo") is not None

    @step
    def ask_for_a_rematch(self):
        if self.command("rematch", again := self.home / "again") is not None:
            with look_at_game(again) as table:
                assert table.record.secret(1) != self.club.look(lambda own: own.record.secret(1))
            shutil.rmtree(again)

    @step
    def bring_in_a_message_with_no_name(self):
        self.need(not self.polled and not self.hidden)
        (path := self.home / "message.txt").write_text(f"(({PRIVATE} {len(self.log)}))\nHi", "utf-8")
        self.command("import", "--as", self.anyone(), path)

    @step
    def prod(self):
        self.either(["prod", who := self.anyone()], "turn", "prod", who=who)

    @step
    def use_a_tool(self):
        (story := self.home / "story.html").unlink(missing_ok=True)
        tools = [
            ["check", "--as", self.anyone(), self.idle],
            ["history", max(self.turn.number - 1, 0)],
            ["secrets"],
            ["notify"],
            ["export", story],
            ["verify", self.saved_as("thread.txt", self.forum.posts)],
        ]
        extent = self.club.look(lambda table: table.record.extent())
        self.command(*self.pick(tools))
        assert self.club.look(lambda table: table.record.extent()) == extent
        assert not story.exists() or PRIVATE not in story.read_text("utf-8")
