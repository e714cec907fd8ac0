"""Players' seed words."""

import re

from pbp.language.text import bare

MAX_LENGTH = 100

# Latin letters that pass for Russian ones are accepted, as they are in orders.
_LINE = re.compile(r"(?:^|(?<=[.!?)] ))[ \t*_]*(?:s[eе][eе]d|[з3][еёe][рp]н[оo])[ \t*_]*:(.*)$", re.I | re.M)


def split_seed(text: str) -> tuple[str, str]:
    """The last seed that begins a line or a sentence, normalised, and the text without any."""
    words = [bare(line).lower()[:MAX_LENGTH].strip(" -") for line in _LINE.findall(text)]
    return next(filter(None, reversed(words)), ""), _LINE.sub("", text)
