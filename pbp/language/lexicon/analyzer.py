"""The Russian dictionary, loaded when it is first needed."""

import threading
from functools import cache
from typing import Any

_LOADING = threading.Lock()


def analyzer() -> Any:
    """The one `pymorphy3.MorphAnalyzer` of this process, however many games start at once."""
    with _LOADING:
        return _loaded_analyzer()


@cache
def _loaded_analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()
