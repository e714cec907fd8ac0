"""Dice that anyone can check."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbp.dice.beacon import randomness
from pbp.dice.chain import turn_key
from pbp.dice.rolls import KeyedDice
from pbp.errors import PbpError
from pbp.forum.pages.page import ReadingHints
from pbp.forum.posts import Post
from pbp.forum.profiles.reading_profile import Profiles
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.proof.block import ProofError
from pbp.referee.proof.thread_check import verify
from pbp.referee.tools.demo import play_demo
from pbp.referee.tools.sources import whole_thread
from pbp.referee.turns import chains
from tests.club import Club
from tests.dice.rounds import ROUNDS


@pytest.fixture(scope="module", params=["streetball", "war", "freeform"])
def thread(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    list(play_demo(request.param, folder, "ru"))
    return whole_thread([str(folder / "thread.txt")], ReadingHints())


def bumped(item):
    """`label: value` with its last digit, or failing that its last letter, changed."""
    label, _, value = item.rpartition(": ")
    spots = list(re.finditer(r"\d", value)) or list(re.finditer(r"[\w-]", value))
    at = spots[-1].start()
    other = str((int(value[at]) + 1) % 10) if value[at].isdigit() else "z"
    return f"{label}: {value[:at]}{other}{value[at + 1 :]}"


def damaged(line):
    """The line gone, and with each of its items gone or changed."""
    yield []
    items = re.sub(r", \w+ \w{6} 1/1$", "", line).split("; ")
    for at, item in enumerate(items):
        for new in ([], [bumped(item)] if ": " in item else ["# other"]):
            yield ["; ".join([*items[:at], *new, *items[at + 1 :]])]


def test_changing_or_dropping_any_line_of_any_proof_block_fails_and_names_the_turn(thread):
    assert verify(thread)[0].turns >= 3
    proofs = [index for index, post in enumerate(thread) if "pbp proof" in post.text]
    for index in (*proofs[:3], proofs[-1]):
        lines = thread[index].text.split("\n")
        first = next(at for at, line in enumerate(lines) if line.startswith("pbp proof"))
        last = next(at for at, line in enumerate(lines) if line.startswith("seal: "))
        for at in range(first, last + 1):
            for new in damaged(lines[at]):
                text = "\n".join([*lines[:at], *new, *lines[at + 1 :]])
                with pytest.raises(ProofError, match=r"Turn \d|opening post"):
                    verify([*thread[:index], replace(thread[index], text=text), *thread[index + 1 :]])


def forge(club, **changes):
    """What a cheating GM would post: a changed block with a fresh seal."""
    block = club.draft.block
    forged = replace(block, **changes).sealed(club.turn.opened.standing.seal)
    club.say("Referee", f"[code]{forged.pieces(10_000)[0]}[/code]")


def test_a_forged_die_is_named_even_under_a_fresh_seal(club):
    label = f"{club.holder} shot"
    club.say(club.holder, "throw 5")
    club.close()
    forge(club, dice={label: "d6=6 d6=6 d6=6 d6=1 d6=1"})
    with pytest.raises(ProofError, match=f"Turn 2: the line `{label}: d6=6 d6=6 d6=6"):
        club.verify()


def test_a_forged_secret_is_named(club):
    club.close()
    forge(club, secret="ab" * 32)
    with pytest.raises(ProofError, match="Turn 2: the line `secret: abab"):
        club.verify()


def test_blocks_by_others_and_quoted_blocks_are_ignored(club):
    summary = club.forum.posts[-1].text
    club.say("Ваня", summary.replace("d6=", "d6=1"))
    club.say("Referee", f"[quote]{summary.replace('d6=', 'd6=1')}[/quote] See above.")
    verdict = club.verify()
    assert verdict.turns == 1
    assert verdict.warnings == ["A proof block posted by ivan, who is not the GM, was ignored."]


def test_a_noted_commitment_is_held_to(club):
    posts = club.public_posts()
    (commitment,) = verify(posts)[0].commitments
    assert verify(posts, commitment.upper())[0].turns == 1
    with pytest.raises(ProofError, match="is not here"):
        verify(posts, "0" * 64)


def test_a_text_with_no_proof_is_an_error():
    with pytest.raises(PbpError, match="no pbp proof"):
        verify([Post("1", "someone", text="hello")])


def test_seed_words_enter_the_key_and_a_left_out_one_is_warned_of(new_club, tmp_path):
    club = new_club().begin()
    club.say("Маша", "Зерно:  Ёжик\u00a0в ТУМАНЕ!")
    club.say("Ваня", "seed: [b]apple[/b]")
    club.close()
    assert club.draft.block.seeds == "apple, ёжик в тумане"
    club.say("Петя", "seed: too late")
    club.paste()
    verdict = club.verify()
    assert [warning[:42] for warning in verdict.warnings] == ['Turn 1: the seed "too late" posted by pete']
    assert verdict.seeds[1] == 'Turn 1 took the seed "apple" posted by ivan at 2027-03-01 09:03 UTC.'
    assert club.play().turn.opened.standing.seeds == ("apple", "ёжик в тумане")


def test_a_seed_that_nobody_posted_is_warned_of(new_club):
    club = new_club().begin()
    post = club.say("Маша", "seed: lucky for the GM")
    club.play()
    club.forum.delete(post)
    assert club.verify().warnings == ['Turn 1: "lucky for the gm" is nobody\'s last seed in this thread.']


def test_the_recipe_and_the_vectors_in_the_docs_are_right(capsys):
    page = (Path(__file__).parents[3] / "docs" / "dice.md").read_text("utf-8")
    recipe = {}
    exec(page.split("```python")[1].split("```")[0], recipe)
    assert capsys.readouterr().out.split() == ["d8=5", "d6=1", "d20=19"]
    vectors = re.findall(r"^\| (\d) \|(.*?)\|(.*?)\| `(\w+)` \| (.*) \|$", page, re.M)
    assert len(vectors) == 3
    for turn, seeds, number, key, faces in vectors:
        beacon = number.strip() and randomness(int(number), bytes.fromhex(ROUNDS[int(number)]))
        words = seeds.strip().split(", ") if seeds.strip() else []
        assert turn_key(recipe["secret"], int(turn), words, beacon or None).hex() == key
        dice = KeyedDice(bytes.fromhex(key))
        assert ", ".join(str(dice.roll("Маша pass", sides)) for sides in (8, 6, 20)) == faces


def test_deleting_and_reposting_leaves_the_first_dice_in_sight(new_club):
    club = new_club(game="freeform").begin()
    post = club.say("Ваня", "/roll 10d20")
    club.close()
    dice = club.draft.block.dice
    club.forum.delete(post)
    club.say("Ваня", "Once more, with feeling.\n/roll 10d20 # luck")
    club.run()
    club.act(rulings.answer, "Ваня", accept=True, reason="reposted")
    assert dice.items() < club.draft.block.dice.items()
    assert "luck" in club.text and "edited or deleted" in club.text


def test_in_streetball_the_gm_makes_every_roll(club):
    club.say("Ваня", "move 2\n/roll 2d6")
    club.close()
    assert (club.draft.block.orders, club.draft.block.requests) == ({"Ваня": "move 2"}, {})
    assert "[b]Dice[/b]" in club.text


def test_each_game_has_its_own_chain_and_only_a_rehearsal_repeats(tmp_path):
    def commitment(name, **settings):
        return Club(tmp_path / name, None, **settings).draft.block.commitment

    assert commitment("a") == commitment("b") != commitment("c", title="Another")
    assert commitment("d", seed="") != commitment("e", seed="")


def test_a_chain_that_runs_out_is_renewed(new_club, monkeypatch):
    monkeypatch.setattr(chains, "CHAIN_LENGTH", 3)
    verdict = new_club().begin().play(5).verify()
    assert (verdict.turns, len(verdict.commitments)) == (5, 3)


def test_no_unspent_secret_is_in_a_draft_or_the_thread(club):
    club.say("Ваня", "Бегу на 3 или на 4")
    club.close()
    club.wait(days=1)
    club.run()
    public = "".join(post.text for post in club.forum.posts)
    public += "".join(path.read_text("utf-8") for path in (club.folder / "drafts").iterdir())
    shown = club.look(lambda table: [table.record.secret(turn).hex() in public for turn in range(1, 20)])
    assert shown == [True] + [False] * 18


@pytest.mark.parametrize("template", ["No proof.", "[code]{{ proof[0] | replace('d6', 'd8') }}[/code]"])
def test_a_template_cannot_drop_or_change_the_proof(new_club, template):
    club = new_club().begin()
    (club.folder / "templates" / "en").mkdir(parents=True)
    (club.folder / "templates" / "en" / "proof.j2").write_text(template)
    with pytest.raises(PbpError, match=r"proof\.j2"):
        club.close()
    assert club.turn.pending == []


@pytest.mark.parametrize("engine", Profiles().names())
def test_a_game_is_drafted_in_every_engines_dialect(tmp_path, engine):
    club = Club(tmp_path, None, game="war", language="ru", forum={"engine": engine, "max_length": 2000})
    club.act(posting.approve)
    club.act(timing.close_now)
    assert club.draft.dialect == Profiles().named(engine).dialect
    assert club.draft.block.secret in club.draft.parts[-1]
    assert max(map(len, club.draft.parts)) <= 2000


@given(st.data())
def test_any_damage_gives_a_verdict_or_our_error(thread, data):
    index = data.draw(st.sampled_from([at for at, post in enumerate(thread) if "pbp proof" in post.text][:3]))
    text = thread[index].text
    start = data.draw(st.integers(text.index("pbp proof"), len(text)))
    junk = data.draw(st.text("0123456789-=:,. \n#dxя", max_size=12))
    damaged = replace(thread[index], text=text[:start] + junk + text[start + data.draw(st.integers(0, 30)) :])
    try:
        verdicts = verify([*thread[:index], damaged])
    except PbpError as error:
        assert str(error)
    else:
        assert verdicts[0].turns <= 2
