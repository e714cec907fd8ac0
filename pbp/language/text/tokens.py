"""A post cut into words, numbers and punctuation, each with its place in the text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pbp.dice.mentions import dice_spans

WORD = "word"
PUNCTUATION = frozenset(
    {"paragraph", "line", "question", "exclaim", "stop", "smile", "comma", "colon", "dash", "quote"}
    | {"open", "close", "bullet"}
)


class Token(NamedTuple):
    kind: str
    text: str
    """A word is in lower case and in one alphabet."""
    start: int
    end: int
    capital: bool = False


_TOKEN = re.compile(
    r"""
    (?P<skip>[ \t*_\#@№\u200d]+ | ^>>+(?=.*<<) | (?<!<)<<++$
      | \b(?:p\.[ ]?s|з\.[ ]?ы|п\.[ ]?с)\b\.? | \bno\.(?=[ ]?\d)
      | \[/?(?:[biu*]|hr|br|color|size|font|spoiler|center|url|img|list)(?:=[^\]\n]{0,99})?\]
      | ^(?:\d[.)]|[а-гa-d]\))(?=[ ]*[^\W\d]) | (?<=\w)-(?=[^\W\d]) | (?<=[^\W\d])-(?=\d) | (?<=\d)['’]s\b
      | (?:(?<=\bкл)|(?<=\bдв)|(?<=\bсм))\.
      | (?<=\bт)\.(?=[ ]?[ек]\.) | (?:(?<=\bт\.[ек])|(?<=\bт\.[ ][ек]))\.)
  | (?P<figure>https?://\S+ | \d{1,4}(?:[:.]\d{1,4})+ | \d{1,4}[ ]?% | \d{10,} | (?<!\w)\+\d{1,3}
      | \d{1,2}\+(?=[ ]?(?:[,.!)]|$)))
  | (?P<word>w/o? | [^\W\d_]+(?:\u0301[^\W\d_]*)*(?:['’`][a-z]{1,2}\b|-(?:то|нибудь|либо)\b)?)
  | (?P<dice>\0+)
  | (?P<mark_open>\[order\b[^\]\n]{0,99}\]) | (?P<mark_close>\[/order\])
  | (?P<broken>\[/?(?:quote|s|strike|del|code)(?:[= ][^\]\n]{0,300})?\] | ~~(?=\w) | <(?:s|del|strike)>
      | ^>>+)
  | (?P<smile>[:;=][-^]?[()]+ | \^_*\^ | >_< | <3 | :[a-z_]{2,20}: | :[dpд3](?!\w)(?<!\w:3)
      | \){2,} | [\U0001f600-\U0001f644🤞👍💪🙏🔥🎲🏀💣]\ufe0f?)
  | (?P<ordinal>\d+(?:-?(?:ую|ю|[оыи]?й|а?я|[ое]?го|[ое]?му|[оы]м|ку|ке|st|nd|rd|th)|-[ме])(?![^\W\d]))
  | (?P<number>(?:(?<![\w)])[-−–](?=\d))?\d+)
  | (?P<arrow>[-=—–]{1,2}>|[→⇒➡]) | (?P<range>(?<=\d)[-–/](?=\d))
  | (?P<paragraph>\n[ \t*_=—–-]*\n\s*) | (?P<line>\n) | (?P<bullet>^[-•·](?=[ ]))
  | (?P<question>[.!]{0,9}\?[?!.]*) | (?P<exclaim>![!.]*(?:1+(?![ ]?[\w.)]))?) | (?P<stop>[.…]+)
  | (?P<comma>[,;|&/+]) | (?P<colon>[:=]) | (?P<dash>[-—–−]+) | (?P<open>[(\[{]+) | (?P<close>[)\]}])
  | (?P<quote>["«»“”„]) | (?P<symbol>[^\w\s'’]+?)
    """,
    re.I | re.M | re.X,
)
_DIGITS = re.compile(r"\d{1,9}")
_LATIN_TWINS, _CYRILLIC_TWINS = "aceopxykmthbu", "асеорхукмтнви"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS + "ë", _CYRILLIC_TWINS + "е")
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS + "іѕ", _LATIN_TWINS + "is")
_PLAIN = str.maketrans({"ё": "е", "’": "'", "`": "'", "\u0301": None})
_CYRILLIC = re.compile("[а-яё]", re.I)
_LATIN = re.compile("[a-z]", re.I)
_ALL_TWINS = re.compile("[aceopxyABCEHKMOPTXY]{1,4}")


def is_russian(word: str) -> bool:
    return "а" <= word[:1] <= "я"


def scan(text: str) -> list[Token]:
    tokens = list(_tokens(_with_dice_masked(text)))
    return _with_twins_mended(text, tokens) if _LATIN.search(text) and _CYRILLIC.search(text) else tokens


def words_of(name: str) -> list[Token]:
    """The words and numbers of a name or a phrase, in which nothing is a die."""
    return [token for token in _tokens(name) if token.kind in (WORD, "number")]


def _with_dice_masked(text: str) -> str:
    letters = list(text)
    for start, end in dice_spans(text):
        letters[start:end] = "\0" * (end - start)
    return "".join(letters)


def _tokens(text: str) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        kind, typed = found.lastgroup or "", found[0]
        if kind == WORD:
            yield Token(kind, _in_one_alphabet(typed), *found.span(), typed[0].isupper())
        elif kind in ("number", "ordinal"):
            value = int(_DIGITS.findall(typed)[0])
            yield Token(kind, str(value if typed[0].isdigit() else -value), *found.span())
        elif kind != "skip":
            yield Token(kind, typed, *found.span())


def _in_one_alphabet(typed: str) -> str:
    if typed.isascii():
        return typed.lower().replace("`", "'")
    word = typed.lower().translate(_PLAIN)
    if _LATIN.search(word) and _CYRILLIC.search(word):
        russian, english = word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)
        if not _LATIN.search(russian):
            return russian
        if not _CYRILLIC.search(english):
            return english
    return word


def _with_twins_mended(text: str, tokens: list[Token]) -> list[Token]:
    """A short word typed wholly in look-alike Latin letters, such as `Ha`, is Russian among Russian words."""
    words = [token for token in tokens if token.kind == WORD]
    mended = {}
    for index, token in enumerate(words):
        if _ALL_TWINS.fullmatch(text, token.start, token.end):
            around = words[max(index - 1, 0) : index] + words[index + 1 : index + 2]
            if around and all(is_russian(other.text) for other in around):
                mended[token] = token._replace(text=token.text.translate(_TO_CYRILLIC))
    return [mended.get(token, token) for token in tokens]
