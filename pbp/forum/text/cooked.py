"""What an author typed, and Discourse's Markdown took for markup."""

import re

from pbp.forum.profiles.selectors import Element
from pbp.forum.text.documents import storable

_FACTORS = re.compile(r"[\d(].*[\d)]", re.S)


def restore_typed(body: Element, raw: str) -> None:
    """`raw` is the post's source, where it is known."""
    for element in body.iter("em", "strong", "span", "ol"):
        if element.tag == "ol":
            # The answer "5." becomes an empty list that starts at five.
            if len(element) == 1:
                element[0].text = f"{storable(element.get('start', '1'))}. {storable(element[0].text)}"
        elif element.tag == "span":
            if element.get("class", "").startswith("chcklst-box checked"):
                element.text = "[x]"
        else:
            _restore_asterisks(element, raw)


def _restore_asterisks(element: Element, raw: str) -> None:
    """`2d6*10+1d4*5` is shown as `2d610+1d45`."""
    previous, parent = element.getprevious(), element.getparent()
    before = (previous.tail if previous is not None else parent is not None and parent.text) or ""
    stars, inside = "*" * (1 if element.tag == "em" else 2), "".join(element.itertext())
    joined = re.match(r"[\w)]", before[-1:]) or re.match(r"[\w(]", element.tail or "")
    if joined or (element.tag == "em" and _FACTORS.fullmatch(inside) and f"*{inside}*" in raw):
        element.tag = "span"
        element.text, element.tail = stars + storable(element.text), stars + storable(element.tail)
