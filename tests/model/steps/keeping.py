"""The GM's seldom-used acts: ending and putting away, logging in, and the tools."""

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
            ["check", "--as", self.anyone(), self.setup.idle],
            ["history", max(self.turn.number - 1, 0)],
            ["secrets"],
            ["export", story],
            ["verify", self.saved_as("thread.txt", self.forum.posts)],
        ]
        extent = self.club.look(lambda table: table.record.extent())
        self.command(*self.pick(tools))
        assert self.club.look(lambda table: table.record.extent()) == extent
        assert not story.exists() or PRIVATE not in story.read_text("utf-8")
