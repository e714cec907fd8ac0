import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbp.dice.notation import DiceError, parse, parse_canonical
from pbp.dice.roller import roll
from pbp.dice.rolls import KeyedDice, ListedDice
from pbp.dice.wording import in_words
from pbp.messages import Audience

RUSSIAN = Audience("ru")
SPELLINGS = {
    "d66": ["d66", "1d66", "Д66", "1к66"],
    "(d666+d666)+1": ["2d666+1"],
    "1d66": ["d066"],
    "2d6! >= 6": ["2d6!t6"],
    "2d20kh1+2": ["d20adv+2", "1d20 adv + 2", "d20advantage+2", "2d20b1+2", "2d20h1+2"],
    "2d20kl1-1": ["d20dis-1", "2d20w1-1", "2d20l1-1"],
    "8d6mi2": ["8d6mi2", "8d6min2", "8d6 min2"],
    "4d8ma6kh3": ["4d8ma6b3", "4d8kh3max6"],
    "2s10": ["2s10"],
    "3s8w10-2 >= 4": ["3s8w10-2t4", "3s8w10t4-2"],
    "s12w10+2 >= 8": ["s12w10t8+2"],
    "1d6": ["к6", "Д6", "д6", "К6", "d6", "D6", "1k6", "1 d 6", " d6. ", "\ufeffd\u200b6\xad"],
    "1d20": ["D20", "1д20"],
    "1d100": ["d%", "к%", "1d100"],
    "4dF": ["4dF", "4DF", "4df", "4дФ"],
    "2d6-1": ["2d6-1", "2к6 – 1", "2d6—1", "2d6\xa0−\xa01", "2d6+-1", "2к6 минус 1"],
    "2d6+1": ["2d6 + 1", "2d6--1", "2d6 plus 1", "+2d6+1"],
    "1d6*10": ["1d6*10", "1d6x10", "1к6х10", "1d6 × 10", "1d6 X 10"],
    "2*(1d6+1)/3": ["2*(d6+1)/3", "2 × ( d6 + 1 ) / 3"],
    "-1d4*-2": ["-d4 * -2"],
    "3d6!": ["3d6!", "3d6!!", "3d6e", "3Д6Е", "3d6e6", "3d6x", "3d6!6", "3d6x=6"],
    "3d6!>=5": ["3d6!>=5", "3d6x>=5", "3d6!≥5"],
    "4d6kh3": [
        "4d6kh3",
        "4d6k3",
        "4к6к3",
        "4d6dl1",
        "4d6d1",
        "4d6dl",
        "4d6pl1",
        "4d6 kh3",
        "4d6 drop lowest",
    ],
    "2d20kl1": ["2d20kl", "2D20KL1", "2d20dh1", "2d20ph1", "2d20 keep the lowest", "d20 dis"],
    "2d20kh1+5": ["d20+5 adv", "к20+5 с преимуществом", "d20+5 stealth with advantage", "2d20kh+5 advantage"],
    "4d6!kh3": ["4d6!kh3", "4d6kh3!"],
    "2d6rr1": ["2d6r1", "2d6rr1", "2d6r", "2d6r=1"],
    "2d6ro<3": ["2d6ro<3", "2d6 ro<3"],
    "2d8rr1rr2": ["2d8r1r2"],
    "5d10cs>=8": ["5d10>=8", "5d10cs>=8", "5к10≥8"],
    "5d10cs>7f1": ["5d10>7f1", "5d10cs>7df=1"],
    "5d10!cs>=8": ["5d10!cs>=8", "5d10x cs>=8", "5d10>=8!"],
    "6d10cs>=7": ["6d10 t7", "6d10t7"],
    "6d10cs>=7f1": ["6d10 t7 f1", "6d10 f1 t7"],
    "4d10!cs>=8f<=2": ["4d10 f2 ie10 t8", "4d10 ie t8 f2"],
    "3d6!+2": ["3d6 ie6 + 2", "3d6 ie + 2"],
    "3d6!>=4": ["3d6 ie4"],
    "4d6rr<=2": ["4d6 ir2"],
    "4d6kh2+4": ["4d6 k2 +4"],
    "5d6!!cs>=8": ["5d6!!cs>=8"],
    "1d20+5 >= 15": [
        *["1d20+5 >= 15", "1d20+5>=15", "d20+5 vs 15", "d20+5 TN 15", "д20+5 против 15", "d20+5 DC15"],
        *["d20+5 vs. AC 15", "к20+5, сложность 15", "к20+5 на скрытность против 15"],
    ],
    "1d100 <= 45": ["d100<=45", "d% <= 45"],
    "2d6 >= 7": ["2d6>=7", "2d6 >= 7"],
    "3d6 <= 10": ["3d6<=10"],
    "5d10 >= 8": ["5d10 >= 8"],
    "1d6! >= 8": ["d6!>=8", "d6! vs 8"],
    "6x 4d6kh3": ["6x4d6kh3", "6x 4d6kh3", "6 х 4к6к3", "6#4d6kh3", "4d6kh3 6 times", "4к6kh3 6 раз"],
    "s8": ["s8", "S8", "sw8", "sw d8", "sw к8", "d8w", "d8 wild", "{1d8!,1d6!}kh1", "(1d8e8, 1d6e6)kh1"],
    "s8w10+1 >= 4": ["s8w10+1 vs 4", "s8w10+1t4"],
    "{1d20+1,1d12}kl1": ["{d20+1, d12}kl"],
}


@pytest.mark.parametrize(("text", "canonical"), [(t, c) for c, texts in SPELLINGS.items() for t in texts])
def test_spellings(text, canonical):
    assert str(parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "canonical", "comment"),
    [
        ("4d6kh3 # Strength", "4d6kh3", "Strength"),
        ("2к6#урон +1 и 2к8", "2d6", "урон +1 и 2к8"),
        ("2д6 № Урон", "2d6", "Урон"),
        ("d20 // vs 15", "1d20", "vs 15"),
        ("1d20+5 Roll for Initiative", "1d20+5", "Roll for Initiative"),
        ("1d20+5 - attack", "1d20+5", "attack"),
        ("1d20 (stealth)", "1d20", "(stealth)"),
        ("1d20 damage", "1d20", "damage"),
        ("2к6 хитов", "2d6", "хитов"),
        ("2d6[fire] + 1d4 [cold] ouch", "2d6+1d4", "fire cold ouch"),
        ("2к6 к урону", "2d6", "к урону"),
        ("2d6 M16 burst", "2d6", "M16 burst"),
        ("2к6 АК47", "2d6", "АК47"),
        ("d20 ie the door", "1d20", "ie the door"),
        ("d20 vs goblin", "1d20", "vs goblin"),
        ("к20 атака против 2 орков", "1d20", "атака против 2 орков"),
    ],
)
def test_comments(text, canonical, comment):
    assert (str(parse(text)), parse(text).comment) == (canonical, comment)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("d1!", "limit is 3 faces in 4"),
        ("s1", "limit is 3 faces in 4"),
        ("d6!>0", "limit is 3 faces in 4"),
        ("d6r<7", "limit is 3 faces in 4"),
        ("d2r1r2", "limit is 3 faces in 4"),
        ("d2r1!", "limit is 3 faces in 4"),
        ("100000000d6", "roll: the limit is 500"),
        ("4d6 p", "secret"),
        ("d20 stealth, secretly", "secret"),
        ("к20 втайне", "secret"),
        ("d6mi7", "faces of the die"),
        ("d6mi4ma3", "faces of the die"),
        ("d6!mi2", "plain dice"),
        ("2s10+d6", "Only numbers"),
        ("300d6+300d6", "roll: the limit is 500"),
        ("20x 30d6", "roll: the limit is 500"),
        ("4d0", "1 to 1000000 sides"),
        ("d1000001", "1 to 1000000 sides"),
        ("0d6", "1 to 500 dice"),
        ("2+2", "no dice"),
        ("", "no dice"),
        ("(" * 11 + "d6" + ")" * 11, "depth: the limit is 10"),
        ("(" * 100_000, "length: the limit is 500"),
        ("+".join(["d6"] * 51), "groups: the limit is 50"),
        ("21x d6", "1 to 20 repeats"),
        ("0x d6", "1 to 20 repeats"),
        ("d6+1000001", "limit is 1000000"),
        ("d6/0", "divide by zero"),
        ("d6/(d6-3)", "divide by zero"),
        ("d6/4dF", "divide by zero"),
        ("d6/(7-d6!)", "divide by zero"),
        ("4d6kh5", "Keep at least"),
        ("4d6dl4", "Keep at least"),
        ("4dF!", "Fate"),
        ("d6r7", "never shows"),
        ("5d10f1", "successes"),
        ("{d6,d8}", "kh1"),
        ("2d6 with advantage", "one d20"),
        ("d20 adv dis", "both"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals_name_their_cause_in_both_languages(text, named):
    with pytest.raises(DiceError, match=named) as refusal:
        parse(text)
    assert re.search("[а-я]", refusal.value.worded(RUSSIAN))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "2d",
            "2d6+",
            "(2d6",
            "2d6)",
            "d20+STR",
            "d20 + str",
            "2d6 3",
            "2d6 d8",
            "d6*1.5",
            "2(d6)",
            "(d4)d6",
        ],
        *["d20 attack + 1d4", "d20 stealth +5", "d6!p", "2d66kh1", "2d6! t6", "4d6k>3", "d20 vs d20", "d6²"],
        *["3d6 e6", "3d6 e", "4d6 r2", "4d6 d1", "4к6 к3", "2d6 k6", "6d10+2 t7", "2d6 t8", "6d10 shot t7"],
        *["3d6+1 ie6", "3d6+1 ie", "4d6 b3", "6d10 t7 f0"],
        *["4d6 keep 3", "2d6 reroll ones", "d20 плюс сила", "d20 vs 10+2", "d20 >= 10 >= 5", "2d6, 1d8"],
    ],
)
def test_half_a_roll_is_never_taken(text):
    with pytest.raises(DiceError):
        parse(text)


@pytest.mark.parametrize(
    ("text", "faces", "working", "totals", "words"),
    [
        ("d66", [3, 5], "([3] * 10 + [5])", (35,), "tens and units"),
        ("2d6!t6", [1, 4], "[1, 4]", (5,), "the total against 6"),
        ("3d6mi2ma5", [1, 6, 3], "[1=>2, 6=>5, 3]", (10,), "each die counts as at least 2"),
        ("2s10+1", [2, 7, 6, 1], "{~[2]~, [7], [6!+1]} + 1", (8, 8), "one wild die"),
        ("2s10", [3, 7, 3], "{[3], [7], ~[3]~}", (3, 7), "one wild die"),
        ("3d10>7", [7, 8, 9], "[7, 8*, 9*]", (2,), "8 or more"),
    ],
)
def test_a_disputed_spelling_rolls_as_its_words_say(text, faces, working, totals, words):
    rolled = roll(parse(text), ListedDice({"x": faces}), "x")
    assert (rolled.working, rolled.totals) == (working, totals)
    assert words in str(in_words(parse(text)))


def test_what_an_old_proof_holds_keeps_its_meaning():
    assert roll(parse_canonical("1d66+2d88"), ListedDice({"x": [59, 80, 1]}), "x").totals == (140,)
    assert roll(parse_canonical("2d6!cs>=6"), ListedDice({"x": [6, 1, 5]}), "x").totals == (1,)


def test_a_refusal_does_not_repeat_what_may_be_hidden():
    with pytest.raises(DiceError) as refusal:
        parse("d20+poison the duke")
    assert "poison" not in f"{refusal.value} {refusal.value.worded(RUSSIAN)}"


PIECES = [
    *[
        "d6",
        "2d6",
        "4к10",
        "d20",
        "4dF",
        "d%",
        "s8",
        "d2",
        "1",
        "2",
        "3",
        "0",
        "7",
        "+",
        "-",
        "*",
        "/",
        "x",
        " ",
    ],
    *[
        "(",
        ")",
        "{",
        "}",
        ",",
        "!",
        "!!",
        "kh",
        "kl1",
        "dl",
        "r",
        "ro",
        "cs",
        "f",
        ">=",
        "<",
        "=",
        " vs ",
        "#",
    ],
]
ATOMS = st.builds(
    "".join,
    st.tuples(
        st.sampled_from(["d4", "3d6", "4d10"]),
        *(
            st.sampled_from(["", "", *options])
            for options in (["r1", "ro<3"], ["!", "!!", "!>3"], ["kh1", "dl1"], ["cs>3", "cs>=4f1", ">2"])
        ),
    ),
) | st.sampled_from(["0", "2", "d66", "2d88", "3d6mi2", "2s8", "s8", "4dF", "-3"])
FORMULAS = st.recursive(
    ATOMS,
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{}-{}", "{}*{}", "({})/({})", "{{{},{}}}kl1"]), inner, inner
    ),
    max_leaves=6,
)


@settings(max_examples=1200, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | FORMULAS)
def test_any_text_is_refused_or_rolls_and_reads_back(text):
    try:
        expression = parse(text)
    except DiceError as refusal:
        assert re.search("[а-я]", refusal.worded(RUSSIAN))
        return
    canonical = str(expression)
    assert canonical.isascii() and not re.search(r"[\[\]]|--|: ", canonical)
    assert parse_canonical(canonical) == replace(expression, comment="")
    assert re.fullmatch(r"[-a-z0-9, ]+", roll(expression, KeyedDice(b"key"), "label").summary)
