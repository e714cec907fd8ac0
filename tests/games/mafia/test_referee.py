"""Mafia through the referee, on the fake forum."""

import re
from random import Random

import pytest

from pbp.errors import PbpError
from pbp.forum.paste import read_saved
from pbp.forum.text import ReadingHints
from pbp.games.mafia import GAME
from pbp.referee import gm
from pbp.referee.gm import rulings, timing
from pbp.referee.intake import import_posts
from pbp.referee.proof import verify
from pbp.referee.proof.block import ProofError
from pbp.referee.running import backup, restore
from pbp.referee.status import overview, story_html
from pbp.referee.tools import THREAD, play_demo
from tests.club import GM, Club
from tests.fake_forum import FakeForum

NAMES = ["Marrowby", "Tamsk", "Tamskovar", "Odalric", "QuillFeatherFox", "Wren", "Juniper"]


def table_of(folder, forum, seed="tests", **options):
    """An unattended game of seven, on its first day."""
    club = Club(
        folder,
        forum,
        seed=seed,
        login=True,
        game="mafia",
        auto_post=True,
        orders={"via": "messages", "read_back": True, "tag": "town"},
        players=[{"name": name, "account": name} for name in NAMES],
        options={"deck": "2 goon, cop, doctor"} | options,
    )
    for name in (*NAMES, "Heron"):
        forum.add(name, "I am in.")
    club.run()
    club.post()
    club.say("Wren", "seed: a wet spring")
    club.close()
    club.run()
    return club


@pytest.fixture
def town(tmp_path):
    with FakeForum() as forum:
        yield table_of(tmp_path / "game", forum)


def having(club, role):
    return [who for who in club.turn.state.living if club.turn.state.role_of(who).name == role]


def sent_to(club, account):
    return [message.text for message in club.forum.messages if (message.author, message.to) == (GM, account)]


def thread(club):
    return [post.text for post in club.public_posts() if post.author == GM]


def test_each_role_is_sent_once_and_only_to_its_player(town):
    town.run()
    for who in NAMES:
        (letter,) = sent_to(town, who)
        assert f"Your role: [b]{town.turn.state.role_of(who).name.title()}" in letter
    assert "Your role" not in "".join(thread(town)) + town.look(story_html)
    verdict = town.verify()
    assert "role Wren" in verdict.unchecked[0]
    assert "a wet spring" in verdict.seeds[0]


def test_a_majority_ends_the_day_and_later_votes_do_not_count(town):
    for voter in NAMES[1:4]:
        town.say(voter, "[b]Vote: marrow[/b]")
    town.say("Wren", "[quote][b]Vote: Marrowby[/b][/quote] Not yet.")
    town.run()
    assert town.turn.state.phase == "day"
    town.say("Wren", "[vote]Marrowby[/vote]")
    town.say("Tamsk", "[b]Unvote[/b]")
    town.say("Juniper", "[b]Vote: inkpot[/b]")
    town.run()
    assert (town.turn.state.phase, "Marrowby" in town.turn.state.living, town.notes) == ("night", False, [])
    assert "role Marrowby" not in town.verify().unchecked[0]
    assert "private message" in thread(town)[-1]


def test_a_count_is_posted_every_so_many_posts_and_shows_what_was_typed(tmp_path):
    with FakeForum() as forum:
        town = table_of(tmp_path / "game", forum, count_every=3)
        town.say("Tamsk", "[b]Vote: QFF[/b]")
        town.say("Wren", "Good morning")
        town.run()
        before = len(thread(town))
        town.say("Odalric", "[vote]QuillFeatherFox[/vote]")
        town.run()
        town.run()
        (count,) = thread(town)[before:]
        assert "QuillFeatherFox (2): Tamsk (“QFF”), Odalric" in count
        town.edit_config('remind_before = "0m"', 'remind_before = "2h"')
        town.to_deadline(hours=-1)
        town.run()
        town.run()
        assert ["it takes 4" in post for post in thread(town)[before:]] == [True, True]


def test_a_nickname_is_asked_about_and_the_answer_can_become_an_alias(town):
    for voter in NAMES[1:5]:
        town.say(voter, "[b]Vote: inkpot[/b]")
    town.run()
    assert set(town.questions.values()) == {"vote_unclear"}
    town.act(gm.add_alias, "Marrowby", "inkpot")
    town.run()
    assert "Marrowby" not in town.turn.state.living
    with pytest.raises(PbpError, match="already means Marrowby"):
        town.act(gm.add_alias, "Wren", "Inkpot")


def test_a_replacement_gets_the_role_keeps_the_vote_and_answers_to_both_names(town):
    town.say("Tamsk", "[b]Vote: Wren[/b]")
    town.run()
    town.act(gm.replace_account, "Tamsk", "Heron")
    town.say("Tamsk", "[b]Unvote[/b]")
    town.say("Wren", "[b]Vote: Heron[/b]")
    town.act(gm.prod, "Juniper")
    town.run()
    assert town.orders == {"Tamsk": "vote Wren", "Wren": "vote Tamsk"}
    assert "Your role" in sent_to(town, "Heron")[0]
    assert "misses you" in sent_to(town, "Juniper")[-1]


def test_a_removed_players_role_is_opened(town):
    who = having(town, "townie")[0]
    town.act(rulings.override, who, "status", "removed", "talked outside the thread")
    town.close()
    assert f"The GM has removed {who}: Townie" in thread(town)[-1]
    assert f"role {who}," not in town.verify().unchecked[0]


def test_a_night_is_read_back_and_answered_in_private_and_cannot_be_corrected(town):
    town.close()
    (cop,), goon, victim = having(town, "cop"), having(town, "goon")[0], having(town, "townie")[0]
    town.whisper(cop, f"check {goon}")
    town.whisper(goon, f"kill {victim}")
    town.run()
    assert f"investigate {goon}" in sent_to(town, cop)[-1]
    saved = town.act(backup)
    town.close()
    town.run()
    assert f"{goon} is [b]Mafia" in sent_to(town, cop)[-1]
    assert f"{victim} was killed" in thread(town)[-1]
    with pytest.raises(PbpError, match="sealed"):
        town.act(rulings.correct, goon, "hold", "a slip")
    state, town.folder = town.turn.state, town.folder.with_name("restored")
    restore(saved, town.folder, town.clock)
    town.act(gm.log_in, town.forum.password(GM))
    town.run()
    assert town.turn.state == state


def test_a_message_that_misses_one_night_is_no_action_in_the_next(town):
    town.close()
    goon = having(town, "goon")[0]
    town.close()
    town.whisper(goon, f"kill {having(town, 'townie')[0]}")
    town.close()
    town.run()
    assert (town.turn.state.phase, town.orders) == ("night", {})


def public_record(folder, seed, chance):
    """Two quiet days and nights, in which the players do whatever leaves everyone alive."""
    with FakeForum() as forum:
        town = table_of(folder, forum, seed=seed)
        town.edit_config('remind_before = "0m"', 'remind_before = "2h"\nclose_early = true')
        for _ in range(2):
            town.close()
            start, state = town.now, town.turn.state
            (doctor,), saved = having(town, "doctor"), chance.choice(having(town, "townie"))
            for who in chance.sample(NAMES, chance.randint(0, len(NAMES))):
                other = chance.choice([name for name in NAMES if name != who])
                act = {"cop": f"check {other}", "goon": f"kill {saved}"}.get(state.role_of(who).name, "hold")
                if who != doctor:
                    town.whisper(who, chance.choice([act, act, f"{other} maybe?", "/roll d20", "Tams"]))
                if act.startswith("kill"):
                    town.whisper(doctor, f"protect {saved}")
                if who != doctor and chance.random() < 0.3:
                    town.act(rulings.enter_order, who, "hold")
            town.run()
            town.now = start
            town.wait(hours=2)
            town.act(timing.extend, "1h")
            for offset in (-30, 1):
                town.to_deadline(minutes=offset)
                town.run()
        return [
            (post.time, re.sub(r"\b[0-9a-f]{6,}\b", lambda digest: "#" * len(digest[0]), post.text))
            for post in town.public_posts()
        ]


def test_nothing_public_shows_the_roles_or_who_acted_at_night(tmp_path):
    first, *others = (public_record(tmp_path / str(n), f"deal {n}", Random(n)) for n in range(4))
    assert sum("Nobody died" in text for _time, text in first) == 2
    assert others == [first] * len(others)


@pytest.fixture(scope="module", params=["en", "ru"])
def demo(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    list(play_demo("mafia", folder, request.param))
    return (folder / THREAD).read_text("utf-8")


def verified(text):
    return verify(read_saved(text.encode(), "thread", None, ReadingHints()).posts)[0]


def test_the_demo_is_replayed_whole(demo):
    verdict = verified(demo)
    assert (verdict.turns > 3, verdict.unchecked, verdict.warnings) == (True, [], [])


@pytest.mark.parametrize(
    ("true", "forged"),
    [
        (r"(In play: |В игре: )\w+", r"\1Doctor"),
        (r"(role \w+: \w{32}) cop", r"\1 doctor"),
        (r"(orders 3: \w{32} \w+ = )\w+ \w+", r"\1hold"),
        (r"; game key: \w+ \w+|game key: \w+ \w+; ", ""),
    ],
)
def test_a_changed_role_or_night_action_fails(demo, true, forged):
    changed, times = re.subn(true, forged, demo)
    assert times
    with pytest.raises(ProofError):
        verified(changed)


@pytest.mark.parametrize("cheat", ["deal", "night"])
def test_a_host_whose_own_copy_cheats_is_found_out_at_the_end(cheat, tmp_path, monkeypatch):
    honest = type(GAME).resolve

    def rigged(self, state, orders, dice):
        if state.phase == cheat:
            orders = {who: order for who, order in orders.items() if order.action != "kill"}
            dice.roll(f"{state.living[0]} role", 9)
            dice.roll(f"{state.living[1]} role", 9)
        return honest(self, state, orders, dice)

    monkeypatch.setattr(type(GAME), "resolve", rigged)
    list(play_demo("mafia", tmp_path, "en"))
    with pytest.raises(ProofError, match="opened dice and orders make it"):
        verified((tmp_path / THREAD).read_text("utf-8"))


def test_a_corrected_last_day_leads_to_a_night_of_hidden_orders(tmp_path):
    with FakeForum() as forum:
        town = table_of(tmp_path / "game", forum, deck="goon")
        voters = having(town, "townie")[:4]
        for voter in voters:
            town.say(voter, f"[b]Vote: {having(town, 'goon')[0]}[/b]")
        town.run()
        assert town.turn.phase == "over"
        town.act(rulings.correct, voters[0], "unvote", "a misread vote")
        town.post()
        assert (town.turn.state.phase, town.look(lambda table: table.via)) == ("night", "messages")
        assert town.verify().turns == 2


def test_an_action_sent_before_nightfall_counts_once_its_player_confirms_it(town):
    goon, victim = having(town, "goon")[0], having(town, "townie")[0]
    town.whisper(goon, f"kill {victim}")
    town.whisper(victim, f"Got my role. Good luck to {goon}!")
    town.run()
    town.close()
    town.run()
    assert (town.orders, town.questions) == ({}, {goon: "too_early"})
    assert f"1) kill {victim}" in sent_to(town, goon)[-1]
    town.whisper(goon, "1")
    town.close()
    assert f"{victim} was killed" in thread(town)[-1]


def test_a_vote_sent_in_private_neither_counts_nor_shows(town):
    for voter in NAMES[1:5]:
        town.whisper(voter, "##vote Marrowby")
    town.act(import_posts, [("message.txt", b"##vote Marrowby")], author="Wren", private=True)
    town.act(import_posts, [("message.txt", b"Vote: inkpot")], author="Juniper", private=True)
    town.act(timing.remind)
    assert (town.orders, town.questions) == ({}, {})
    assert "Not voting (7)" in town.text


def test_the_host_enters_a_vote_without_bold(town):
    town.act(rulings.enter_order, "Wren", "I vote for marrow")
    town.act(rulings.enter_order, "Tamsk", "no elimination")
    assert town.orders == {"Wren": "vote Marrowby", "Tamsk": "no elimination"}


def test_a_night_has_no_reminder_and_says_why(town):
    town.close()
    with pytest.raises(PbpError, match="would show who has acted"):
        town.act(timing.remind)


@pytest.mark.parametrize("turns", [0, 1])
def test_a_game_that_is_called_off_opens_everything(town, turns):
    for _ in range(turns):
        town.close()
    town.act(rulings.override, "", "ending", "call off", "half the town has left")
    town.close()
    assert "called the game off" in thread(town)[-1]
    assert (town.turn.phase, town.verify().unchecked) == ("over", [])


def test_roles_that_go_by_hand_are_the_next_step(tmp_path):
    players = [{"name": name, "account": name} for name in NAMES]
    with FakeForum() as forum:
        club = Club(tmp_path / "game", forum, game="mafia", players=players).begin().play()
        view = club.look(overview)
        assert (view.step, view.needs_gm, len(view.drafts)) == ("send", True, len(NAMES))


def test_a_role_of_the_hosts_own_answers_to_its_own_word(tmp_path):
    with FakeForum() as forum:
        town = table_of(
            tmp_path / "game", forum, deck="goon, oracle", roles={"oracle": {"action": "foresee"}}
        )
        (oracle,), (goon,) = having(town, "oracle"), having(town, "goon")
        assert (
            "Oracle[/b]. Wins with the town. By night, has the ability “foresee”" in sent_to(town, oracle)[0]
        )
        town.close()
        town.whisper(oracle, f"I foresee {goon}")
        town.run()
        assert town.questions == {oracle: "host_resolves"}
        town.act(rulings.enter_order, oracle, f"use {goon}, tell Dark, very dark! Beware / of = them.")
        town.close()
        town.run()
        assert "Dark, very dark. Beware of them." in sent_to(town, oracle)[-1]


def test_the_first_message_that_is_pasted_after_the_deadline_does_not_end_the_night(town):
    town.close()
    town.edit_config('login = "Referee"', 'login = ""')
    town.edit_config("auto_post = true", "auto_post = false")
    (cop,), (goon, _other) = having(town, "cop"), having(town, "goon")
    town.act(import_posts, [("message.txt", f"kill {cop}".encode())], author=goon, private=True)
    assert town.look(overview).step == "wait"
    town.to_deadline(minutes=30)
    town.act(import_posts, [("message.txt", f"investigate {goon}".encode())], author=cop, private=True)
    assert (town.turn.state.phase, town.turn.phase) == ("night", "open")
