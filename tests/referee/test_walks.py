"""Seeded random walks of GM and player actions.

Whatever was done, only PbpError is raised, cron never fails, the game can be driven on,
nothing hidden is published, and the thread verifies.
"""

from contextlib import suppress
from random import Random

import pytest

from pbp.errors import PbpError
from pbp.referee.gm import rulings
from pbp.referee.gm.config_editing import edit_config, replace_account
from pbp.referee.outbox import posting
from pbp.referee.running.archive import backup, restore
from pbp.referee.status.game_overview import overview
from pbp.referee.status.story import story_html
from pbp.referee.status.terminal import status_text
from tests.club import ACCOUNTS

STEPS = 60
PRIVATE = "zebra"
OPTIONS = {
    "streetball": [{"rounds": 2}, {"rounds": 4}],
    "war": [{"campaign": True, "rounds": 2}, {"rounds": 3}, {"scenario": "prison"}],
    "freeform": [{"turns": 3}, {"turns": 0}],
}
VALUES = {"reinforcements": ["zombie x2 at 20", "Otto (German) at 30"], "landmarks": ["cart 10", ""]}


class Walk:
    def __init__(self, club, game, whim):
        self.club, self.game, self.whim = club, game, whim
        self.gm = club.look(lambda table: table.config.forum.gm)
        self.hidden = club.look(lambda table: table.via != "public")
        self.said = []

    def pick(self, items):
        items = list(items)
        if not items:
            raise PbpError("Nothing to choose from.")
        return self.whim.choice(items)

    def sensible_orders(self, back=0):
        def orders(table):
            state = table.turn_at(table.turn.number - back).state
            if table.game.is_over(state):
                return {}
            return {
                **table.game.standing_orders(state, lambda _: self.whim),
                **table.game.demo_orders(state, self.whim),
            }

        return {who: str(order) for who, order in self.club.look(orders).items()}

    def write(self, who, text):
        account = self.pick(seat.account for seat in self.club.turn.terms.players if seat.who == who)
        if account and self.hidden:
            self.club.whisper(account, f"(({PRIVATE}))\n{text}")
        elif account:
            self.said.append(self.club.say(account, text))

    def publish(self, draft):
        if draft.to:
            self.club.act(posting.approve, draft.revision)
            return
        for part in draft.parts:
            self.club.say(self.gm, part)
        if self.whim.random() < 0.2:
            self.club.act(posting.approve, draft.revision)
        self.cron()

    # The players

    def do_order(self):
        who, order = self.pick(self.sensible_orders().items())
        self.write(who, f"Order: {order}")

    def do_mumble(self):
        self.write(self.pick(ACCOUNTS), self.pick(["Order: this or that", "/roll 2d6", "seed: rain", "Hi"]))

    def do_edit(self):
        self.club.forum.edit(self.pick(self.said), "Order: hold", time=self.club.now)

    def do_delete(self):
        post = self.pick(self.said)
        self.said.remove(post)
        self.club.forum.delete(post)

    # The clock

    def cron(self):
        try:
            self.club.run()
        except PbpError as error:
            pytest.fail(f"cron failed: {error}")

    do_cron = cron

    def do_wait(self):
        self.club.wait(hours=self.pick([1, 7, 30]))

    def do_deadline(self):
        if (deadline := self.club.turn.deadline) and deadline > self.club.now:
            self.club.to_deadline(minutes=self.pick([1, 1, 300]))
        self.cron()

    # The GM

    def do_publish(self):
        self.publish(self.pick(self.club.turn.pending))

    def do_enter(self):
        self.club.act(rulings.enter_order, *self.pick(self.sensible_orders().items()), "by mail")

    def do_answer(self):
        self.club.act(
            rulings.answer, self.pick(self.club.questions), accept=self.pick([True, False]), reason="ok"
        )

    def do_correct(self):
        self.club.act(rulings.correct, *self.pick(self.sensible_orders(back=1).items()), "misread")

    def do_override(self):
        fields = self.club.look(lambda table: table.game.fields(table.turn.state))
        field = self.pick(one for one in fields if bool(one.who) == (self.whim.random() < 0.1))
        value = self.pick(field.choices or VALUES.get(field.key) or ["0", "1", "3", "9", field.value])
        self.club.act(rulings.override, field.who, field.key, value, "a slip")

    def do_undo(self):
        self.club.act(rulings.undo, self.pick(self.club.look(rulings.undoable)).number, "a slip")

    def do_timing(self):
        self.club.act(
            self.pick([rulings.extend, rulings.pause, rulings.resume, rulings.remind, rulings.close_now])
        )

    def do_replace(self):
        self.club.act(replace_account, self.pick(ACCOUNTS), self.pick(["", "new_1", "[x] @two"]))

    def do_configure(self):
        def edit(config):
            change = self.pick(["options", "rename", "language", "leave", "join"])
            if change == "options":
                config["options"] = self.pick(OPTIONS[self.game])
            elif change == "rename":
                self.pick(config["players"])["name"] = self.pick(["Оля", "Bob [b]"])
            elif change == "language":
                config["language"] = self.pick(["ru", "en"])
            elif change == "leave":
                del config["players"][-1]
            else:
                config["players"].append({"name": "Зоя", "account": "zoe"})

        self.club.act(edit_config, edit)

    def do_move_house(self):
        club = self.club
        if not self.hidden and self.whim.random() < 0.5:
            club.act(rulings.hand_over, heir := f"{self.gm}x")
            self.publish(club.turn.waiting("handover"))
            self.gm = heir
        if not self.hidden:
            saved, club.folder = club.act(backup), club.folder.with_name(f"{club.folder.name}x")
            restore(saved, club.folder, club.clock)

    def step(self):
        often = ["do_order", "do_publish", "do_deadline"] * 2
        action = self.pick([name for name in dir(self) if name.startswith("do_")] + often)
        turn = self.club.turn
        print(turn.number, turn.phase, action)
        try:
            getattr(self, action)()
        except PbpError as error:
            print("   refused:", error)
        self.club.look(lambda table: status_text(table, show_hidden=True))

    def drive_on(self):
        """Do as `pbp status` says until one more turn is posted, or the game is over."""
        club, goal = self.club, self.club.turn.number + 1
        for _ in range(40):
            self.cron()
            turn, step = club.turn, club.look(lambda table: overview(table).step)
            print(turn.number, turn.phase, "driving:", step)
            if step == "over" or (turn.number >= goal and step == "wait"):
                return
            if step == "post":
                self.publish(club.draft)
            elif step == "paused":
                club.act(rulings.resume)
            elif step == "answer":
                self.settle(next(iter(club.questions)))
            else:
                self.do_deadline()
        pytest.fail("The game cannot be driven on.")

    def settle(self, who):
        with suppress(PbpError):
            return self.club.act(rulings.answer, who, accept=False, reason="late")
        idle = {"streetball": "hold", "war": "wait", "freeform": "post"}[self.game]
        return self.club.act(rulings.enter_order, who, idle, "to go on")


@pytest.mark.parametrize("via", ["public", "messages"])
@pytest.mark.parametrize("game", OPTIONS)
@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 15))])
def test_a_random_walk(new_club, game, via, seed):
    whim = Random(f"{game} {via} {seed}")
    club = new_club(
        game=game,
        login=via == "messages",
        options=whim.choice(OPTIONS[game]),
        orders={"via": via, "unclear": whim.choice(["ask", "ask", "hold"])},
        forum={"max_length": whim.choice([2000, 60000])},
    ).begin()
    walk = Walk(club, game, whim)
    for _ in range(STEPS):
        walk.step()
    walk.drive_on()
    assert club.verify().turns == club.turn.number - 1
    public = "\n".join(post.text for post in club.forum.posts) + club.look(story_html)
    assert PRIVATE not in public
    assert club.look(lambda table: table.record.secret(table.turn.number)).hex() not in public
