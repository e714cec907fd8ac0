"""A profile's selectors: CSS, CSS followed by ` @attribute`, or XPath. Each is compiled once."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import TypeAlias

from cssselect import HTMLTranslator
from lxml import etree

Element: TypeAlias = etree._Element
Selectors: TypeAlias = tuple[str, ...]

_FIRST_TEST = re.compile(
    r"(descendant(?:-or-self)?::[\w*]+)(?=\[\(*@[\w-]+ and (contains|starts-with)\(@([\w-]+), ('[^']*')\))"
)
_ATTRIBUTE = re.compile(r"(.*?)\s*@([\w:-]+)")


@cache
def _xpath_of(selector: str) -> str:
    if selector.startswith(("/", "./", "(")):
        return selector
    if ending := _ATTRIBUTE.fullmatch(selector):
        return f"({_xpath_of(ending[1]) if ending[1] else '.'})/@{ending[2]}"
    xpath = HTMLTranslator().css_to_xpath(selector).replace("/descendant-or-self::*/", "/descendant::")
    # libxml2 goes through a page's attributes several times faster than it tests each element for one.
    return xpath if " or " in xpath else _FIRST_TEST.sub(r"\1/@\3[\2(., \4)]/parent::*", xpath)


@cache
def compiled(selectors: Selectors) -> etree.XPath:
    return etree.XPath(" | ".join(map(_xpath_of, selectors)), smart_strings=False)


@cache
def _needed_classes(selector: str) -> tuple[tuple[str, ...], ...]:
    """For each of a selector's alternatives, class names without which it finds nothing."""
    if selector.startswith(("/", "./", "(")):
        outermost = re.split(r"\[contains\(@class, '([\w-]+)'\)\]", selector)
        depths = accumulate(part.count("[") - part.count("]") for part in outermost[::2])
        return (
            ()
            if "|" in selector
            else tuple(name for name, depth in zip(outermost[1::2], depths, strict=False) if not depth),
        )
    plain = re.sub(r"\[[^\]]*\]", "", selector)
    while (bare := re.sub(r"\([^()]*\)", "", plain)) != plain:
        plain = bare
    return tuple(tuple(re.findall(r"\.([\w-]+)(?![\w\\-])", one)) for one in plain.split(","))


def possible(selectors: Selectors, classes: str) -> Selectors:
    """Without those that need a class which is not in `classes`."""
    return tuple(
        one
        for one in selectors
        if any(all(name in classes for name in names) for names in _needed_classes(one))
    )


def classes_in(root: Element) -> str:
    return " ".join(set(compiled(("//@class",))(root)))


def every(scope: Element, selectors: Selectors) -> list[Element]:
    """All elements that any of the selectors finds, in the page's order."""
    found = compiled(selectors)(scope) if selectors else []
    return [node for node in found if not isinstance(node, str)]


def candidates(scope: Element, selectors: Selectors) -> Iterator[Element | str]:
    """What each selector finds, the first selector's finds first."""
    for selector in selectors:
        yield from compiled((selector,))(scope)


def first(scope: Element, selectors: Selectors) -> Element | None:
    return next((node for node in candidates(scope, selectors) if not isinstance(node, str)), None)


def values(scope: Element, selectors: Selectors) -> Iterator[str]:
    """The texts or attribute values found, without the empty ones."""
    return filter(None, map(text_of, candidates(scope, selectors)))


def capture(pattern: str, texts: Iterable[str]) -> str | None:
    """The first id that the pattern finds. Engines give 0 to what has none."""
    matches = filter(None, (re.search(pattern, text) for text in texts))
    return next((group for match in matches for group in match.groups() if group and group != "0"), None)


def text_of(node: Element | str) -> str:
    return " ".join((node if isinstance(node, str) else "".join(node.itertext())).split())
