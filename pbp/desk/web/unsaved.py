"""What is typed on a game's page and not yet saved.

The page's script sends it here as it is typed, and it is put back when the page is drawn again: after
another form is sent, in another language, or by a desk that was restarted on another port.
"""

import json
import threading
from pathlib import Path

from pbp.files import write_whole

FILE = ".unsaved.json"
Form = dict[str, list[str]]
_ONE_WRITER = threading.Lock()


def _read(folder: Path) -> dict[str, dict[str, Form]]:
    try:
        pages: dict[str, dict[str, Form]] = json.loads((folder / FILE).read_text("utf-8"))
    except (OSError, ValueError):
        return {}
    return pages


def unsaved_forms(folder: Path, place: str) -> dict[str, Form]:
    """By id. `place` is a page's name, and then its turn if the page is about one."""
    return _read(folder).get(place, {})


def is_as_shown(form: Form) -> bool:
    """Whether it is made of settings, each of which holds what it did when the page was drawn."""
    shown = {name.removeprefix("was."): was for name, was in form.items() if name.startswith("was.")}
    return bool(shown) and all(form.get(name, was)[-1] == was[-1] for name, was in shown.items())


def keep_unsaved(folder: Path, place: str, form_id: str, form: Form) -> None:
    """An empty `form` forgets it. So goes whatever was typed on this page in another turn."""
    with _ONE_WRITER:
        before = _read(folder)
        forms = {key: one for key, one in (before.get(place, {}) | {form_id: form}).items() if one}
        others = {key: one for key, one in before.items() if key.split()[0] != place.split()[0]}
        if (after := others | ({place: forms} if forms else {})) != before:
            write_whole(folder / FILE, json.dumps(after, ensure_ascii=False))
