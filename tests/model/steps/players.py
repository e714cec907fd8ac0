"""The players write, edit and delete."""

from tests.model.world import PRIVATE, Letter, World, step


class Players(World):
    def write(self, who, text, order="", subject=None):
        """`order` is what the text clearly orders, if anything."""
        seats = self.club.look(
            lambda table: zip(table.turn.terms.players, table.config.players, strict=False)
        )
        account = self.pick(
            seat.account for seat, now in seats if seat.who == who and seat.account == now.account != ""
        )
        if self.hidden:
            key = self.club.whisper(account, f"(({PRIVATE}))\n{text}", subject)
        else:
            key = self.club.say(account, text)
        self.log.append(f"    {account} #{key} {subject or ''}: {text}")
        self.record(key, self.players_turn, who, order)
        return key

    def record(self, key, number, who, order):
        self.written[key] = number, who, self.club.now
        if order:
            self.letters.pop((number, who), None)
            locked = any(who in ruling.locked for ruling in self.turn.rulings)
            if number == self.players_turn and self.is_timely(number) and not locked:
                self.letters[number, who] = Letter(key, order, self.club.now)

    def is_timely(self, number):
        turn = self.turn
        summary = next((one for one in reversed(turn.drafts.values()) if one.outcome), None)
        if turn.number + 1 == number and summary:  # pbp has yet to notice the summary.
            return all(self.club.now <= (one.deadline or self.club.now) for one in turn.drafts.values())
        return (turn.number, turn.phase) == (number, "open") and self.club.now <= (
            turn.deadline or self.club.now
        )

    def forget(self, number, who):
        """The model no longer knows which order should stand."""
        self.letters.pop((number, who), None)

    def send_order(self):
        who, order = self.pick(self.sensible_orders().items())
        self.write(who, self.marked(order), order)

    def anyone(self):
        return self.pick(seat.who for seat in self.turn.terms.players)

    @step
    def order(self):
        self.send_order()

    @step
    def chat(self):
        self.write(self.anyone(), self.pick(["/roll 2d6", "seed: rain", "Hi"]))

    @step
    def mumble(self):
        self.write(who := self.anyone(), "Order: this or that")
        self.forget(self.players_turn, who)

    @step
    def mistype_the_tag(self):
        self.need(self.hidden and self.polled)
        who, order = self.pick(self.sensible_orders().items())
        self.write(who, self.marked(self.idle), self.idle)
        self.write(who, self.marked(order), order, subject="c-u-p")
        self.cron()

    @step
    def write_for_another_game(self):
        self.need(self.hidden and self.polled)
        subject = self.pick(["cup 2", "cup 2", "cup-2", "Hello"])
        self.foreign.add(self.write(self.anyone(), self.marked(self.idle), subject=subject))
        self.cron()

    def own_post(self):
        return self.pick(post.id for post in self.forum.posts if post.id in self.written)

    @step
    def edit(self):
        number, who, _ = self.written[key := self.own_post()]
        self.club.wait(minutes=1)
        self.forum.edit(key, self.marked(self.idle), time=self.club.now)
        self.log.append(f"    #{key}")
        standing = self.letters.get((number, who))
        self.record(key, number, who, self.idle)
        if not standing or standing.id != key:
            self.forget(number, who)

    @step
    def delete(self):
        number, who, _ = self.written[key := self.own_post()]
        self.forum.delete(key)
        self.log.append(f"    #{key}")
        if (standing := self.letters.get((number, who))) and standing.id == key:
            self.forget(number, who)
