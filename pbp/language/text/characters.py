"""Text as typed, without the characters that nobody can see."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200c\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
    "|\u200d(?![\u2600-\u27bf\U0001f300-\U0001faff])"  # Before a picture, the joiner makes one emoji of two.
)
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LINE_ENDS = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def visible(text: str) -> str:
    """Composed letters, plain spaces and Unix line ends, with no zero-width or control characters."""
    if not text.replace("\n", "").isprintable():
        text = _LINE_ENDS.sub("\n", _SPACES.sub(" ", _INVISIBLE.sub("", text)))
    return unicodedata.normalize("NFC", text)


def bare(text: str) -> str:
    """Only the letters and digits, in words parted by one space: a form that no forum rewrites."""
    return " ".join(re.findall(r"[^\W_]+(?:-[^\W_]+)*", unicodedata.normalize("NFKC", visible(text))))


def folded(name: str) -> str:
    """A name as it is compared: letter case, spacing, underscores and the dots on ё make no difference."""
    return " ".join(visible(name).casefold().replace("ё", "е").replace("_", " ").split())
