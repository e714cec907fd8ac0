"""The GM rules, and changes the config."""

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import config_text, edit_config, edited
from pbp.referee.store import Ruling
from tests.model.world import World, step

VALUES = {"reinforcements": ["zombie x2 at 20", "Otto (German) at 30"], "landmarks": ["cart 10", ""]}


class Rulings(World):
    @step
    def enter_an_order(self):
        who, order = self.pick(self.sensible_orders().items())
        words = ["order", who, order, "--reason", "by mail"]
        self.either(words, "turn", "order", {"who": who}, text=order, reason="by mail")

    @step
    def answer(self):
        if not self.club.questions:
            self.pass_the_deadline()
            self.send_order()
            self.cron() if self.polled else self.collect_by_hand()
        who, how = self.pick(self.club.questions), self.pick(["accept", "refuse"])
        self.either(["order", who, f"--{how}", "--reason", "ok"], "turn", how, {"who": who}, reason="ok")

    @step
    def correct(self):
        who, order = self.pick(self.sensible_orders(back=1).items())
        words = ["correct", who, order, "--reason", "misread"]
        self.either(words, "history", "correct", who=who, text=order, reason="misread")

    @step
    def override(self):
        fields = self.club.look(lambda table: table.game.fields(table.turn.state))
        personal = self.chance(0.1)
        field = self.pick(one for one in fields if bool(one.who) == personal)
        value = self.pick(field.choices or VALUES.get(field.key) or ["0", "1", "3", "9", field.value])
        words = ["set", field.key, value, "--for", field.who, "--reason", "a slip"]
        typed = {f"field.{field.key}": value, "reason": "a slip"}
        self.either(words, f"turn?whose={field.who}", "override", **typed)
        self.saved = None  # A backup cannot replay it.

    @step
    def undo(self):
        number = str(self.pick(self.club.look(rulings.undoable)).number)
        self.either(
            ["undo", number, "--reason", "a slip"], "turn", "undo", {"ruling": number}, reason="a slip"
        )
        self.saved = None

    @step
    def move_the_deadline(self):
        act = self.pick(["extend", "pause", "resume", "remind", "reopen"])
        self.either([act], "turn", act)

    @step
    def extend_and_lock(self):
        self.either(["extend", "--lock"], "turn", "extend", lock="true")

    def close_the_turn(self):
        """The GM means the turn that `pbp status` shows."""
        self.closed_by_gm.add(self.turn.number)
        self.either(["draft", "--now"], "turn", "close")

    @step
    def close(self):
        self.close_the_turn()

    @step
    def write_prose(self):
        self.either(
            ["draft", "--prose", prose := self.pick(["Rain.", "Sun."])], "draft", "prose", prose=prose
        )

    @step
    def replace(self):
        who, account = self.anyone(), self.pick(["", "new_1", "[x] @two"])
        self.either(["replace", who, account], "settings", "replace", who=who, account=account)
        self.saved = None

    @step
    def configure(self):
        def edit(config):
            change = self.pick(["options", "rename", "language", "leave", "join"])
            if change == "options":
                config["options"] = self.pick(self.setup.options)
            elif change == "rename":
                self.pick(config["players"])["name"] = self.pick(["Оля", "Bob [b]"])
            elif change == "language":
                config["language"] = self.pick(["ru", "en"])
            elif change == "leave":
                del config["players"][-1]
            else:
                config["players"].append({"name": "Зоя", "account": "zoe"})
            self.log.append(f"    {change}")

        before = self.club.look(config_text)
        try:
            self.club.act(edit_config, edit, confirmed=self.chance(0.5))
        except PbpError:
            assert self.club.look(config_text) == before, "a refused change was saved"
        self.saved = None

    @step
    def edit_the_file_and_confirm(self):
        path = self.club.folder / "config.toml"
        before = path.read_text("utf-8")
        text = edited(before, lambda config: config.update(options=self.pick(self.setup.options)))
        if self.chance(0.4):
            self.press("settings", "toml", toml=text)
        else:
            path.write_text(text, "utf-8")
            self.command("restart")
            if self.command("run") is None:
                path.write_text(before, "utf-8")
        self.saved = None

    @step
    def give_a_nickname(self):
        who, alias = self.anyone(), self.pick(["Sparrow", "Рыжик"])
        self.either(["alias", who, alias], "turn", "alias", who=who, alias=alias)
        self.saved = None

    @step
    def look(self):
        before = self.turn.all(Ruling)
        assert (
            self.command(*self.pick([["status"], ["status", "--orders"], ["history"], ["set"]])) is not None
        )
        self.page(self.pick(["/", "turn", "draft", "history", "settings"]))
        assert self.turn.all(Ruling)[: len(before)] == before

    @step
    def export(self):
        self.club.look(self.require_a_clean_story)
