"""`verify` checks what players read."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pbp.forum.posts import Post
from pbp.forum.profiles.reading_profile import Profiles
from pbp.games.registry import load_game
from pbp.messages import Audience
from pbp.referee.gm import rulings, timing
from pbp.referee.outbox import posting
from pbp.referee.proof import thread_check
from pbp.referee.proof.block import BlockReader, ProofError, without_proof
from pbp.referee.proof.text import account, editions
from pbp.referee.proof.text.check import check_text
from pbp.referee.proof.text.claim import Claim
from pbp.referee.proof.thread_check import verify
from pbp.referee.running.create import sample_players
from pbp.render import library
from pbp.render.dialects import dialect
from pbp.render.lines import parse
from pbp.render.preview import shown_text, to_html
from tests.club import GM, Club
from tests.forum.sites import SITES
from tests.referee.proof.demos import GAMES, demo_text, posts_in


def is_result(game, before, after):
    """Whether the digit between these halves of a line follows from the replay."""
    line = before + after
    if game == "freeform":  # The rest is the GM's own book-keeping, and remarks after a roll.
        return "  " in line or (" = " in line and "6!+2" not in line and " — " not in before)
    return not re.search("UTC|pbp-|“.*”|«.*»", line)


def forged(posts, old, new):
    """As a forger would before posting: the first such line changed, and the digests worked out anew."""
    at, post = next(
        (at, post) for at, post in enumerate(posts) if at and old in post.text and "seal: " in post.text
    )
    text = post.text.replace(old, new, 1)
    (block,) = BlockReader().read(text)
    readable = without_proof(text)
    claim = Claim.read(block.text).pinning(block.seal, parse(readable), readable)
    assert claim.pins(block.seal, readable)
    return [*posts[:at], replace(post, text=text.replace(block.text, str(claim))), *posts[at + 1 :]]


def fault(posts, language="en"):
    with pytest.raises(ProofError) as raised:
        verify(posts, audience=Audience(language))
    return raised.value.worded(Audience(language))


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("game", GAMES)
def test_each_changed_digit_fails(game, language, monkeypatch):
    posts, checks, whim = posts_in(demo_text(game, language)), [], Random(game + language)
    with monkeypatch.context() as patch:  # So that the blocks are replayed once, and not for every digit.
        patch.setattr(thread_check, "check_text", lambda *given: checks.append(given))
        verify(posts)
    assert (verify(posts)[0].accounts_of, len(checks) > 3) == ({}, True)
    for block, (text,), turn, verdict in checks:
        for digit in re.finditer(r"\d", text[: text.index("pbp proof")]):
            at, other = digit.start(), whim.choice([one for one in "0123456789" if one != digit[0]])
            with pytest.raises(ProofError) as raised:
                check_text(block, [text[:at] + other + text[at + 1 :]], turn, verdict)
            before, after = text[:at].rpartition("\n")[2], text[at:].partition("\n")[0]
            if turn and is_result(game, before, after):  # Found by the replay: new digests would not hide it.
                assert "true account" in str(raised.value), before + after


def test_a_forged_die_is_told_in_plain_words_in_the_readers_language():
    posts = posts_in(demo_text("war", "en"))
    line, face = re.search(
        r"(?m)^(Needed .* Rolled (\d+) \+ .*)$", "\n".join(one.text for one in posts)
    ).groups()
    posts = forged(posts, line, line.replace(f"Rolled {face} ", "Rolled 11 "))
    assert fault(posts).startswith(
        f"In round 1 a die was altered: the post shows 11, the true roll is {face}."
    )
    assert fault(posts, "ru").startswith(
        f"Подменён бросок (раунд 1): в посте 11, а на самом деле выпало {face}."
    )


@pytest.mark.parametrize(
    ("line", "old", "new", "told"),
    [
        (r"Score: .*", "0:0", "0:2", "a number was altered: the post shows 2, the true one is 0"),
        (r"Score: .*", r"(Vanya and Masha)(.*)(Lenya and Petya)", r"\3\2\1", "the text was altered"),
        (r"Vanya: .*move.*", "$", ", shoot", "the text was altered"),
        (r".*\bV\*? .*", r" (V\*?) ", r"\1  ", "the text was altered"),
        (r".* wild die: .*", ".*", "", "lacks this line"),
        (r"Score: .*", "^", "Vanya adds 2 more.\n", "no such line"),
    ],
)
def test_new_digests_do_not_hide_a_forged_score_order_or_position(line, old, new, told):
    posts = posts_in(demo_text("streetball", "en"))
    true = re.search(f"(?m)^{line}$", "\n".join(post.text for post in posts[1:] if post.author == "GM"))[0]
    assert told in fault(forged(posts, true, re.sub(old, new, true, count=1)))


def test_nobody_is_given_an_order_that_they_did_not_send(club):
    posts = club.play().public_posts()
    assert "the text was altered" in fault(forged(posts, "Маша: no order came", "Маша: intercept"))


def test_the_gm_may_add_words_and_numbers_where_prose_goes(club):
    club.close()
    title, _, rest = club.text.partition("\n")
    club.say(GM, f"Sorry, 2 hours late.\n{title}\nIt is 30 degrees.\n{rest}\nSee you at 9.")
    verdict = club.verify()
    assert (verdict.turns, verdict.accounts_of, verdict.warnings) == (2, {}, [])


def played(folder, game, turns, **settings):
    """Each part of each post, with the demo's orders entered by the GM."""
    club, whim = Club(folder, None, game=game, **settings), Random(1)
    parts = list(club.act(posting.approve).parts)
    while club.turn.number <= turns and club.turn.phase != "over":
        for who, order in load_game(game).demo_orders(club.turn.state, whim).items():
            club.act(rulings.enter_order, who, str(order))
        club.act(timing.close_now)
        parts += club.act(posting.approve).parts
    return parts


@pytest.mark.parametrize("engine", Profiles().names())
@pytest.mark.parametrize(("game", "language"), [("streetball", "en"), ("war", "ru")])
def test_a_thread_passes_as_each_engine_displays_it(tmp_path, engine, game, language):
    forum = {"engine": engine, "max_length": 3000}
    parts = played(tmp_path, game, 2, language=language, forum=forum, players=sample_players(game, language))
    markup = dialect(Profiles().named(engine).dialect)
    displays = [
        [Post(str(at), GM, text=shown_text(part, markup)) for at, part in enumerate(parts)],
        posts_in("\n\n".join(parts)),
        *(
            site.read(site.html(*(to_html(part, markup) for part in parts))).posts
            for site in SITES.values()
            if site.engine == engine
        ),
    ]
    for posts in displays:
        (verdict,) = verify(posts)
        assert (verdict.turns, verdict.accounts_of, verdict.warnings) == (2, {}, [])


def test_a_season_with_named_teams_perks_and_odd_names_is_checked_throughout(tmp_path):
    teams = {"Тигры 2": ["Саша", "Ann_[x]"], "Bears!": ["O'Neil; jr.", "Женя"], "--": ["Кэт", "Ли"]}
    players = [
        {"name": name, "account": name, "gender": "f", "sheet": {"team": team, "has": ["Кеды", "Слава"]}}
        for team, names in teams.items()
        for name in names
    ]
    perks = [{"name": "Кеды", "check": "agility", "modifier": 1}, {"name": "Слава"}]
    rows = {table: [{"roll": "2-24", "text": "Минус 5 рублей."}] for table in ("trouble", "indifference")}
    options = {"rounds": 1, "overtime": 0, "shop": perks, **rows}
    thread = "\n\n".join(played(tmp_path, "streetball", 5, language="ru", players=players, options=options))
    assert "Минус 5 рублей" in thread
    assert verify(posts_in(thread))[0].accounts_of == {}


def test_a_later_rewording_leaves_old_posts_checked(tmp_path, monkeypatch):
    posts = posts_in(demo_text("war", "en"))
    monkeypatch.setattr(editions, "KEPT", tmp_path / "kept")
    editions.keep()
    reworded = shutil.copytree(library.BUILT_IN, tmp_path / "templates")
    for path in reworded.rglob("*.*"):
        if path.suffix in (".j2", ".toml"):
            path.write_text(path.read_text("utf-8").replace("Rolled", "Threw 3 dice:"), "utf-8")
    for module in (library, editions):
        monkeypatch.setattr(module, "BUILT_IN", reworded)
    monkeypatch.setattr(account, "_shared_writer", account._shared_writer.__wrapped__)
    assert verify(posts)[0].accounts_of == {}
    assert "a die was altered" in fault(forged(posts, "Rolled ", "Rolled 1"))

    shutil.rmtree(editions.KEPT)  # As with a thread from a newer pbp.
    assert "Threw 3 dice" in verify(posts)[0].accounts_of[1]
    edited = [replace(post, text=post.text.replace("Rolled ", "Rolled 1")) for post in posts]
    assert "a number in the readable text was changed" in fault(edited)


def test_the_gms_own_wording_is_named_as_unchecked_with_the_true_account(club):
    own = club.folder / "templates" / "en" / "streetball"
    own.mkdir(parents=True)
    (own / "position.j2").write_text("Score: Ваня and Маша 7:0 Леня and Петя.")
    verdict = club.play(2).verify()
    assert "the wording of turns 2–3 was not checked" in verdict.headline
    assert "Ваня and Маша 0:0 Леня and Петя" in verdict.accounts_of[2]
    assert "the post says “Score: Ваня and Маша 7:0" in verdict.warnings[0]
    club.forum.edit(club.forum.posts[-1].id, club.forum.posts[-1].text.replace("7:0", "0:0"))
    assert "a number in the readable text was changed" in fault(club.public_posts())


@pytest.mark.parametrize("edition", ["own", "abcdef"])
def test_a_forger_who_claims_another_wording_gets_no_pass(edition):
    posts = posts_in(demo_text("war", "en"))
    posts, at = list(posts), next(at for at, post in enumerate(posts) if "Rolled " in post.text)
    (block,) = BlockReader().read(text := posts[at].text.replace("Rolled ", "Threw 1", 1))
    readable = without_proof(text)
    claim = Claim("en", edition).pinning(block.seal, parse(readable), readable)
    posts[at] = replace(posts[at], text=text.replace(block.text, str(claim)))
    (verdict,) = verify(posts)
    assert verdict.headline.startswith("ONLY PARTLY CHECKED") and "may be false" in verdict.headline
    assert list(verdict.accounts_of) == [block.turn]


def test_format_1_is_named_as_unchecked_with_the_true_account():
    stored = Path(__file__).parents[3] / "stored" / "format-1" / "war.txt"
    (verdict,) = verify(posts_in(stored.read_text("utf-8")))
    assert f"the wording of turns 1–{verdict.turns} was not checked" in verdict.headline
    assert verdict.headline.startswith("OK")
    assert ("10 + 10 + 5 = 25" in verdict.accounts_of[1], verdict.warnings) == (True, [])


def test_format_1_with_a_number_that_looks_altered_gets_no_pass():
    thread = (Path(__file__).parents[3] / "stored" / "format-1" / "war.txt").read_text("utf-8")
    (verdict,) = verify(posts_in(thread.replace("10 + 10 + 5 = 25", "10 + 10 + 9 = 29", 1)))
    assert verdict.headline.startswith("ONLY PARTLY CHECKED") and "= 29" in verdict.warnings[0]


def test_every_copy_of_a_summary_is_checked_and_every_part_must_stand(new_club):
    club = new_club(forum={"max_length": 1000}).begin().play()
    posts = club.public_posts()
    at, part = next((at, post) for at, post in enumerate(posts) if "wild die" in post.text)
    assert "part 1 of its" in fault([*posts[:at], *posts[at + 1 :]])
    assert "a die was altered" in fault([*posts, replace(part, text=part.text.replace("die: ", "die: 1"))])


@pytest.mark.parametrize("expression", ["1d20", "1d100"], ids=["an early answer", "a secret roll"])
def test_new_digests_do_not_hide_a_forged_roll(new_club, expression):
    club = new_club(game="freeform", options={"turns": 1}).begin()
    club.say("Ваня", "/roll 1d20 # axe\n/gmroll 1d100")
    club.run()
    club.paste()
    posts = club.play().public_posts()
    line = re.search(rf".*, {expression}.*: \[.*", "\n".join(post.text for post in posts))[0]
    assert "a die was altered" in fault(forged(posts, line, line.replace("[", "[1")))


def test_an_erratum_must_name_the_order_that_it_plays(club):
    club.play().act(rulings.correct, "Маша", "pickup", reason="misread")
    club.paste()
    posts = club.public_posts()
    line = re.search("Маша: was .*", posts[-1].text)[0]
    assert verify(posts)[0].accounts_of == {}
    assert "the text was altered" in fault(forged(posts, line, re.sub("now “.*?”", "now “intercept”", line)))


def test_sealed_turns_are_named_first_until_they_are_opened_and_their_dice_then_count():
    posts = posts_in(demo_text("mafia", "en"))
    last = next(at for at, post in enumerate(posts) if "opens: " in post.text and "game key" in post.text)
    (early,), (whole,) = verify(posts[:last]), verify(posts)
    assert ("But what is sealed (turns 1, 3" in early.headline, early.accounts_of) == (True, {})
    assert (whole.sealed_turns, whole.sealed_dice > 0, " 0 dice" in whole.headline) == ([], True, False)
