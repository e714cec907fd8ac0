"""The one kind of error that a user is meant to see."""

from collections.abc import Mapping, Sequence

from pbp.messages import Audience, Joined, Message, Wordable, _


class PbpError(Wordable, Exception):
    """Says what happened and what to do next. Front ends word it, and show it without a traceback.

    `field` is the config key or the form's field that is at fault, if one is.
    """

    def __init__(self, *sentences: Wordable | str, field: str = "") -> None:
        super().__init__(*sentences)
        self.field = field

    @property
    def code(self) -> str:
        return self._cause.code

    @property
    def values(self) -> Mapping[str, object]:
        return self._cause.values

    @property
    def _cause(self) -> Message:
        return next((one for one in self.args if isinstance(one, Message)), Message(str(self)))

    def worded(self, audience: Audience) -> str:
        return Joined(self.args).worded(audience)


class Unconfirmed(PbpError):
    """Nothing was done. The front end asks the GM, and on a yes calls again, saying so."""


def suggest(word: str, known: Sequence[str]) -> Message:
    """A sentence that names the nearest of `known`, or lists them all."""
    from difflib import get_close_matches

    if near := get_close_matches(word.casefold(), known, n=1, cutoff=0.5):
        return _('Did you mean "{word}"?', word=near[0])
    return _("Choose from: {words}.", words=", ".join(known))
