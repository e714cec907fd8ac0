"""The demo: five adventurers against a giant crab and two eels."""

from collections.abc import Iterator, Mapping, Sequence

from pbp.games.freeform.state import Story
from pbp.games.protocol import Field, Player, Setup
from pbp.language.people import Person

_PARTY = {
    "en": (("Nora", "f"), ("Bram", "m"), ("Tilly", "f"), ("Osric", "m"), ("Wren", "f")),
    "ru": (("Нора", "f"), ("Борис", "m"), ("Тася", "f"), ("Остап", "m"), ("Вера", "f")),
}
_WEAPONS = {
    "en": ("longbow", "boathook", "dagger", "mace", "firebolt"),
    "ru": ("лук", "багор", "кинжал", "булава", "искра"),
}
_WORDS = {
    "en": ("hp", "dex", "Giant Crab", "Eel", "blinded"),
    "ru": ("хиты", "лов", "Краб", "Угорь", "ослеплён"),
}
_ARMOUR = 11


def sample(language: str) -> Setup:
    language = language if language in _PARTY else "en"
    hp, dex = _WORDS[language][:2]
    players = tuple(
        Player(
            Person(name, name, gender),  # type: ignore[arg-type]
            {hp: f"{14 + 2 * seat}/{14 + 2 * seat}", dex: 4 - seat, weapon: f"d20+{4 + seat % 2}; d8+2"},
        )
        for seat, ((name, gender), weapon) in enumerate(
            zip(_PARTY[language], _WEAPONS[language], strict=True)
        )
    )
    return Setup(players, {"turns": 7, "counters": [hp], "initiative": f"d20+{dex}"}, language)


def gm_changes(state: Story, language: str, totals: Mapping[str, Sequence[int]]) -> Iterator[Field]:
    hp, dex, crab, eel, blinded = _WORDS[language]
    if not state.round:
        yield Field("monster", f"{crab}: {hp} 40/40, {dex} 0")
        yield Field("monster", f"{eel} x2: {hp} 5/5, {dex} 2")
        yield Field("fight", "start")
        return
    for bite in totals.get("GM", ()):
        yield Field(hp, f"-{bite}", state.up)
    if state.played == 1:
        yield Field("condition", f"{blinded} 1", state.up)
    attack, damage = totals[state.up][:2]
    foe = state.monsters[-1]
    if attack >= _ARMOUR:
        slain = damage >= foe.counters[hp].value and foe.who != crab
        yield Field("remove", "out", foe.who) if slain else Field(hp, f"-{damage}", foe.who)
    if state.played + 1 == state.turns:
        yield Field("remove", "out", crab)
        yield Field("fight", "end")
