"""A post cut into words, numbers and punctuation, each with its place in the text."""

import re
from dataclasses import dataclass

WORD = "word"
"""The concept of a word that no vocabulary holds."""


@dataclass(slots=True, eq=False)
class Term:
    """A word, phrase, name, number or mark. Each step of reading fills in what it learns."""

    concept: str
    word: str
    """In lower case and in one alphabet."""
    start: int
    end: int
    capital: bool = False
    role: str = ""
    """For a game's own words: `action`, `loose`, `manner` or `thing`."""
    form: str = ""
    """One of `morphology.FORMS`; for a number, `ordinal`, `cardinal`, `hour` (`в 7`) or else empty."""
    number: int = 0
    people: tuple[str, ...] = ()
    """For a name, the handles that it fits."""
    thing: str = ""
    """For a pronoun, the concept of the thing that was last spoken of."""
    link: str = ""
    """The concept of the preposition that governs it."""
    preposition: str = ""
    """That preposition as written."""
    negated: bool = False

    @property
    def is_anchor(self) -> bool:
        """It is a word of the game, a number or a name."""
        return bool(self.role) or self.concept in ("number", "name")

    @property
    def is_strange(self) -> bool:
        """Nothing is known of it. An unknown adjective changes no order, and does not count."""
        return self.concept == WORD and self.form != "adjective"


_DIE = r"\d{0,3}[dкдk](?:\d{1,3}|%)(?:!|k[hl]\d+)?"
_SUM = r"\d{1,4}(?:[ ]?[-+][ ]?\d{1,4})*"
_TOKEN = re.compile(
    rf"""
    (?P<run>(?:(?:[а-я]++|[a-z]++)[ ])++)
  | (?P<plain>[а-я]{{3,}}+(?=[,.!?\n])|[a-z]{{3,}}+(?=[,.!?\n])|(?:[a-z]++|[а-я]++)(?=,))
  | (?P<comma>[,;|&])[ ]?
  | (?P<numero>no\.(?=[ ]?\d)) | (?P<short>кл|дв|движ|перемещ|см|сл)\.(?=[ ]?(?:\d|на\b|ниже))
  | (?P<dice>\[(?P<tag>roll|dice)\b[^\]\n]{{0,99}}\](?:[^\[]{{0,500}}\[/(?P=tag)\])?
      | (?<!\w)[/!](?:roll|r)\b(?:[ ]*[\d(][^\s,]*|[ ]*{_DIE}[^\s,]*)*(?:[ ]*\#[^\n]*)?
      | (?<![^\W_]){_DIE}(?![^\W_])(?:[ ]?[-+][ ]?(?:{_DIE}|\d{{1,4}}))*
        (?:[ ]?(?:[=:→]|=>|->)[ ]?[\[(]?{_SUM}(?:,[ ]?\d{{1,2}})*[\])]?|[ ]?[\[(]\d[\d,+ ]{{0,40}}[\])])*)
  | (?P<mark_open>\[order\b[^\]\n]{{0,99}}\]) | (?P<mark_close>\[/order\])
  | (?P<unclosed>\[(?:quote|s|strike|del|code)(?:[= ][^\]\n]{{0,300}})?\]|~~(?=\w)|<(?:s|del|strike)>)
  | (?P<unopened>\[/(?:quote|s|strike|del|code)\])
  | (?P<skip>\[/?(?:[biu*]|hr|br|color|size|font|spoiler|center|url|img|list)(?:=[^\]\n]{{0,99}})?\]
      | ^[ *]*(?:seed|зерно)[ *]*:[^\n]* | \b(?:p\.[ ]?s|з\.[ ]?ы|п\.[ ]?с)\b\.?
      | https?://\S+ | ^[ ]*\d[.)](?=[ ]*[^\W\d]) | (?<=\w)-(?=[^\W\d]) | (?<=[^\W\d])-(?=\d)
      | (?<=\d)['’]s\b)
  | (?P<correction>\bт\.[ ]?е\.|\bi\.e\.) | (?P<because>\bт\.[ ]?к\.)
  | (?P<smile>[:;=]-?[()]+|:[a-z_]{{2,20}}:|:[dpд3](?!\w)(?<!\w:3))
  | (?P<figure>\d{{1,4}}(?:[:./]\d{{1,4}})+|\d{{1,4}}[ ]?%|\d{{10,}}|(?<!\w)\+\d{{1,3}})
  | (?P<number>(?P<digits>(?:(?<![\w)])[-−–](?=\d))?\d+)
      (?P<ordinal>(?:-?(?:ую|ю|[оыи]?й|а?я|[ое]?го|[ое]?му|[оы]м|ку|ке|st|nd|rd|th)|-[ме])(?![^\W\d]))?)
  | (?P<word>w/o?|[^\W\d_][^\W\d_]*(?:[\u0301][^\W\d_]*)*(?:['’`][a-z]{{1,2}}\b|-(?:то|нибудь|либо)\b)?)
  | (?P<arrow>[-=—–]{{1,2}}>|[→⇒➡])
  | (?P<paragraph>\n[ \t]*\n\s*) | (?P<line>\n)
  | (?P<question>[.!]{{0,9}}\?[?!.]*) | (?P<exclaim>![!.]*(?:1+(?![ ]?[\w.)]))?) | (?P<stop>[.…]+)[ ]?
  | (?P<sign>[/+]) | (?P<colon>[:=]) | (?P<dash>[-—–−]+) | (?P<bracket>[()\[\]{{}}]+)
  | (?P<quote>["«»“”„])
    """,
    re.I | re.M | re.X,
)
_READ_AS = {"arrow": "to", "sign": "comma"}
PUNCTUATION = frozenset(
    {
        "paragraph",
        "line",
        "question",
        "exclaim",
        "stop",
        "comma",
        "colon",
        "dash",
        "bracket",
        "quote",
        "smile",
    }
)

_LATIN_TWINS, _CYRILLIC_TWINS = "aceopxykmthbu", "асеорхукмтнви"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS + "ë", _CYRILLIC_TWINS + "е")
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS + "іѕ", _LATIN_TWINS + "is")
_PLAIN = str.maketrans({"ё": "е", "’": "'", "`": "'", "\u0301": None})
_CYRILLIC = re.compile("[а-яё]", re.I)
_LATIN = re.compile("[a-z]", re.I)
_ALL_TWINS = re.compile("[aceopxyABCEHKMOPTXY]{1,4}")


def is_russian(word: str) -> bool:
    return "а" <= word[:1] <= "я"


def scan(text: str) -> list[Term]:
    terms = []
    for match in _TOKEN.finditer(text):
        kind = match.lastgroup or ""
        typed = match[kind]
        start = match.start()
        if kind == "run":
            # Most of a post is plain words, and one match for many of them is the cheaper.
            for word in typed.split():
                end = start + len(word)
                terms.append(Term(WORD, word.lower(), start, end, word[0].isupper()))
                start = end + 1
        elif kind in ("plain", "short"):
            terms.append(Term(WORD, typed.lower(), start, start + len(typed), typed[0].isupper()))
        elif kind == "word":
            terms.append(Term(WORD, _fold(typed), start, match.end(), typed[0].isupper()))
        elif kind == "number":
            value = int(re.sub("[−–]", "-", match["digits"])[:12])
            form = "ordinal" if match["ordinal"] else ""
            terms.append(Term(kind, str(value), start, match.end(), form=form, number=value))
        elif kind != "skip":
            terms.append(Term(_READ_AS.get(kind, kind), typed, start, start + len(typed)))
    if _LATIN.search(text) and _CYRILLIC.search(text):
        _mend_twins(text, terms)
    return terms


def _fold(typed: str) -> str:
    word = typed.lower().translate(_PLAIN)
    if _CYRILLIC.search(word) and _LATIN.search(word):
        russian, english = word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)
        if not _LATIN.search(russian):
            return russian
        if not _CYRILLIC.search(english):
            return english
    return word


def _mend_twins(text: str, terms: list[Term]) -> None:
    """A short word typed wholly in look-alike Latin letters, such as `Ha`, is Russian among Russian words."""
    words = [term for term in terms if term.concept == WORD]
    for index, term in enumerate(words):
        if _ALL_TWINS.fullmatch(text, term.start, term.end):
            around = words[max(index - 1, 0) : index] + words[index + 1 : index + 2]
            if around and all(is_russian(other.word) for other in around):
                term.word = term.word.translate(_TO_CYRILLIC)
