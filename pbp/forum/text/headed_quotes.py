"""Quotes that a theme draws with no markup of their own: a heading, and a panel right under it."""

import re
from collections.abc import Iterator

from pbp.forum.profiles.selectors import Element, text_of

_PANELS = ("div", "p", "table", "tr", "fieldset", "blockquote")


def headed_quotes(body: Element, heading: str) -> Iterator[Element]:
    """Each heading and its panel. A heading that is bare text is taken out of the page."""

    def heads(text: str | None) -> bool:
        return bool(re.fullmatch(heading, text_of(text or ""), re.I))

    for panel in body.iterdescendants(*_PANELS):
        before, parent = _above(panel), next(panel.iterancestors())
        if panel.tag == "fieldset" and heads(panel.findtext("legend")):
            yield panel
        elif before is None and heads(parent.text):
            parent.text = None
            yield panel
        elif before is not None and heads(before.tail):
            before.tail = None
            yield panel
        elif (
            before is not None
            and not text_of(before.tail or "")
            and _is_line(before)
            and heads(text_of(before))
        ):
            yield from (before, panel)


def _above(panel: Element) -> Element | None:
    """The nearest node that shows something, or is followed by text."""
    nodes = panel.itersiblings(preceding=True)
    return next(
        (one for one in nodes if text_of(one.tail or "") or (isinstance(one.tag, str) and one.tag != "br")),
        None,
    )


def _is_line(element: Element) -> bool:
    """A short quote, whole with its heading, heads nothing more."""
    return next(element.iterdescendants(*_PANELS, "hr"), None) is None or element.tag == "tr"
