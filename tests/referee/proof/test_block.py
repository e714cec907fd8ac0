"""The proof block's formats, and the marker."""

import shutil
from dataclasses import replace
from pathlib import Path

from pbp.referee.gm import rulings
from pbp.referee.proof.block import Block, BlockReader, Marker, find_markers

RELEASED = Path(__file__).parents[2] / "stored" / "templates-1"


def test_a_block_survives_being_cut_into_pieces():
    dice = {f"orc {n} shot": "d10=1" for n in range(99)}
    block = Block("0123abcd", "turn", 3, dice=dice, secret="ab").sealed("")
    pieces, reader = block.pieces(200), BlockReader()
    assert len(pieces) > 5
    assert [read for piece in pieces for read in reader.read(f"Proof\n{piece}\nmore")] == [block]


def test_a_games_own_semicolons_stay_inside_its_orders():
    block = Block("0123abcd", "turn", 3, orders={"Ann": "duck; Bob: run;", "Bob": ";;"}).sealed("")
    assert list(BlockReader().read(block.pieces(1000)[0])) == [block]


def test_a_usual_streetball_proof_has_at_most_seven_lines_with_the_marker_in_them(club):
    club.say(club.holder, "throw 5")
    club.close()
    proof, _, after = club.text.rpartition("[code]\n")[2].partition("\n[/code]")
    assert (len(proof.split("\n")) <= 7, after) == (True, "")
    assert f"\norders: {club.holder}: throw 5\ndice: {club.holder} " in proof
    assert find_markers(proof) == [Marker(club.draft.block.game, "summary", 2, club.draft.revision, 1, 1)]


def test_a_part_with_no_proof_ends_with_its_marker():
    marker = Marker("0123abcd", "summary", 3, "abcdef", 1, 2)
    assert marker.put_on("Words.") == "Words.\n\npbp 0123abcd summary 3 abcdef 1/2"
    assert find_markers(marker.put_on("")) == [marker]


def test_a_turn_posted_in_format_1_is_corrected_in_format_2(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            "pbp.referee.drafts.summaries.Block", lambda *a, **k: replace(Block(*a, **k), version=1)
        )
        club.play()
    club.act(rulings.correct, "Ваня", "hold", reason="misread")
    club.paste()
    assert ["pbp proof 1" in post.text for post in club.forum.posts[-2:]] == [True, False]
    assert club.play().verify().turns == 3


def test_the_gms_copies_of_the_released_templates_give_posts_that_verify(new_club):
    club = new_club()
    shutil.copytree(RELEASED, club.folder / "templates")
    club.begin().say("Ваня", "seed: apple")
    assert club.play(2).verify().turns == 2
