"""Values as a GM types them, in English or Russian, in the config or at the desk."""

import re
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from pbp.errors import PbpError, suggest
from pbp.games.war.state import OWN_SCENE, Behaviour, Landmark, Modifier, Sheet
from pbp.games.war.tables import MAX_METRES, VISIBILITY, ZONES, Pace, Side, Stance, Zone
from pbp.language.text import bare, folded, visible
from pbp.messages import Audience, InEachLanguage, Message, _

Key = TypeVar("Key", bound=str)


class Choice(Generic[Key]):
    """Fixed values, each with more words for it, parted by commas. The first is its Russian name."""

    def __init__(self, words: Mapping[Key, str]) -> None:
        self.keys = tuple(words)
        self._russian = {key: more.split(", ")[0] for key, more in words.items()}
        self._meaning = {
            folded(word): key for key, more in words.items() for word in f"{key}, {more}".split(", ")
        }

    def find(self, text: str) -> Key | None:
        return self._meaning.get(folded(text))

    def __call__(self, text: str) -> Key:
        if (key := self.find(text)) is None:
            raise unknown(text, list(self.keys), list(self._russian.values()))
        return key

    def spoken(self, key: Key, language: str) -> str:
        return self._russian[key] if language == "ru" else key


STANCE = Choice[Stance](
    {
        "standing": "стоя, стоит, stand",
        "sitting": "сидя, сидит, на колене, с колена, kneeling, sit",
        "prone": "лёжа, лежит, lying",
    }
)
PACE = Choice[Pace](
    {
        "walk": "шаг, шагом",
        "run": "бег, бегом",
        "sprint": "быстрый бег",
        "ride": "езда, верхом",
        "fly": "полёт",
    }
)
SIDE = Choice[Side](
    {"players": "игроки, союзник, свои, ally, player", "enemy": "враг, враги, противник, enemies"}
)
SIZE = Choice[str](
    {
        "half": "половина, 1/2, 0.5, 0,5",
        "human": "человек, 1, свч",
        "x1.5": "х1,5, х1.5, x1,5, 1.5, 1,5",
        "x2": "х2, 2",
        "x3": "х3, 3",
        "x4": "х4, 4",
        "car": "автомобиль, машина",
    }
)
CONDITION = Choice[str](
    {
        "good": "хорошая, ясно, день, clear",
        "rain": "дождь",
        "light dust": "лёгкая пыль",
        "sparse bushes": "редкие кусты",
        "downpour": "ливень",
        "dust": "пыль",
        "heavy dust": "сильная пыль",
        "thick bushes": "густые кусты",
        "dusk": "сумерки",
        "smoke": "дым",
        "fog": "туман",
        "heavy smoke": "сильный дым",
        "thick fog": "густой туман",
        "night": "ночь",
        "darkness": "полная темнота, темнота, total darkness",
    }
)
BEHAVIOUR = Choice[Behaviour](
    {
        "gm": "мастер, по приказу мастера, the GM's orders, none, нет",
        "hold": "ждать, стоять, ждёт, wait",
        "shoot": "стрелять, стреляет, стрелять в ближайшего, shoot the nearest, shoot nearest",
        "charge": "нападать, нападает, нападать на ближайшего, charge the nearest, charge nearest",
        "fight": "сражаться, сражается, сражаться по обстановке, fight as the range allows",
        "flee": "отступать, бежать, отступает, retreat",
    }
)
SCENARIO = Choice[str](
    {
        "spain": "испания, 1",
        "aztecs": "ацтеки, 2",
        "jungle": "джунгли, 3",
        "pirates": "пираты, 4",
        "crusade": "крестоносцы, крестовый поход, 5",
        "prison": "тюрьма, 6",
        OWN_SCENE: "свой, своя",
    }
)
BODY_PART = Choice[str](
    {
        "legs": "ноги, нога, leg",
        "arms": "руки, рука, arm",
        "belly": "живот",
        "chest": "грудь",
        "head": "голова, шея, neck",
        "limbs": "конечности",
        "torso": "торс, корпус, туловище",
        "all": "всё, целиком",
    }
)
NUMERAL = Choice[str](
    {
        "1": "один, одна, one, a, an",
        "2": "два, две, двое, пара, two",
        "3": "три, трое, three",
        "4": "четыре, четверо, four",
        "5": "пять, пятеро, five",
        "6": "шесть, шестеро, six",
        "7": "семь, семеро, seven",
        "8": "восемь, eight",
        "9": "девять, nine",
        "10": "десять, ten",
    }
)
ANSWER = Choice[str]({"yes": "да, true, on, 1, вкл", "no": "нет, false, off, 0, выкл"})

# B13. Wider names come first, so that a zone's own value overrides its pair's.
_ZONES_OF: dict[str, tuple[Zone, ...]] = {
    "all": ZONES,
    "limbs": ("legs", "arms"),
    "torso": ("belly", "chest"),
    **{zone: (zone,) for zone in ZONES},
}
_LASTING = re.compile(r"(?<![\s,])[\s,]*+\b(?:always|lasting|всегда|постоянно)$", re.IGNORECASE)
_TRAILING_NUMBER = re.compile(
    r"(.*?[^\s=:@])[\s=:@]+(?:(?:at|на)\s+)?([+-]?\d+)(?:\s?[mм]\.?)?", re.IGNORECASE
)
MAX_TYPED = 2000


def cleaned(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise PbpError(_("A value is at most {most} characters. Shorten it.", most=MAX_TYPED))
    return " ".join(re.sub("[−–—]", "-", visible(text)).split())


def unknown(text: str, english: list[str], russian: list[str]) -> PbpError:
    nearest = InEachLanguage(
        {"en": str(suggest(text, english)), "ru": Audience("ru").say(suggest(text, russian))}
    )
    return PbpError(_('"{text}" is not known.', text=text), nearest)


def malformed(text: str, example: Message) -> PbpError:
    return PbpError(_('Cannot read "{text}". Write it like this: {example}', text=text, example=example))


def is_nothing(text: str) -> bool:
    return folded(text) in ("", "-", "none", "no", "false", "нет")


def flag(text: str) -> bool:
    return ANSWER(text) == "yes"


def number(text: str, least: int, most: int) -> int:
    found = re.fullmatch(r"([+-]?\d{1,9})(?: ?[mм]\.?)?", text)
    if not found or not least <= int(found[1]) <= most:
        raise PbpError(
            _('"{text}" should be a whole number from {least} to {most}.', text=text, least=least, most=most)
        )
    return int(found[1])


def position(text: str) -> int:
    return number(text, -MAX_METRES, MAX_METRES)


def stock(text: str) -> int | None:
    """How many shots or grenades there are; None if they are not counted."""
    if folded(text) in ("", "∞", "unlimited", "без счета"):
        return None
    return 0 if is_nothing(text) else number(text, 0, 9999)


def items(text: str) -> list[str]:
    return [] if is_nothing(text) else [item.strip() for item in re.split("[,;]", text) if item.strip()]


def name_and_number(text: str) -> tuple[str, str] | None:
    found = _TRAILING_NUMBER.fullmatch(text)
    return (found[1], found[2]) if found else None


def visibility(text: str) -> str:
    """B7: the worst of several conditions."""
    return max(map(CONDITION, items(text)), key=VISIBILITY.__getitem__, default="good")


def zones(text: str) -> tuple[Zone, ...]:
    words = [word for item in items(text) for word in item.split() if word not in ("and", "и")]
    named = {zone for word in words for zone in _ZONES_OF[BODY_PART(word)]}
    return tuple(zone for zone in ZONES if zone in named)


def armour(text: str, suit: Callable[[str], tuple[int, ...]]) -> tuple[int, ...]:
    """Named pieces, of which the best counts on each zone, and `zone number` entries over them."""
    worn = dict.fromkeys(ZONES, 0)
    stated = {}
    for item in items(text):
        if entry := name_and_number(item):
            stated[BODY_PART(entry[0])] = number(entry[1], 0, 999)
        else:
            worn = {zone: max(worn[zone], value) for zone, value in zip(ZONES, suit(item), strict=True)}
    for part, covered in _ZONES_OF.items():
        if part in stated:
            worn |= dict.fromkeys(covered, stated[part])
    return tuple(worn.values())


def written_armour(sheet: Sheet, language: str) -> str:
    return ", ".join(f"{BODY_PART.spoken(zone, language)} {value}" for zone, value in sheet.armoured)


def modifier(text: str) -> Modifier | None:
    if is_nothing(text) or text == "0":
        return None
    found = re.fullmatch(r"([+-]?) ?(\d+)\b(.*)", _LASTING.sub("", text))
    if not found or not bare(found[3]):
        raise malformed(text, _("+2 high ground (a number, then the reason)"))
    return Modifier(number(found[1] + found[2], -99, 99), bare(found[3]), bool(_LASTING.search(text)))


def landmarks(text: str) -> tuple[Landmark, ...]:
    marks = {}
    for item in items(text):
        entry = name_and_number(item)
        if not entry or not re.search(r"[^\W\d_]", entry[0]):
            raise malformed(item, _("cart 10, church 40"))
        marks[folded(bare(entry[0]))] = Landmark(bare(entry[0]), position(entry[1]))
    return tuple(sorted(marks.values(), key=lambda mark: (mark.at, mark.name)))
