"""Whom the GM means, and what order they have typed."""

from contextlib import suppress

from pbp.dice.requests import find_requests
from pbp.errors import PbpError
from pbp.language.text import bare, live_words
from pbp.messages import LANGUAGES, InEachLanguage, _
from pbp.referee.setup.people import find_person
from pbp.referee.store.table import Table
from pbp.referee.store.turn import Turn


def actors_named(table: Table, turn: Turn, name: str) -> list[str]:
    """One character, or all of a group."""
    actors, key = table.game.actors(turn.state), bare(name).casefold()
    group = [actor.who for actor in actors if key in (bare(group).casefold() for group in actor.groups)]
    if group and not any(actor.who.casefold() == key for actor in actors):
        return group
    acting = {actor.who for actor in actors}
    return [find_person(name, [person for person in table.people(turn) if person.handle in acting]).handle]


def understand(table: Table, turn: Turn, who: str, text: str) -> str:
    """The canonical form of an order that the GM typed, in the syntax or in prose."""
    game, words = table.game, live_words(text, table.game.markup)
    if turn.summary and find_requests(words):
        raise PbpError(
            _(
                "A posted turn's dice are public, so a correction cannot add or change a roll. "
                "Nothing was changed."
            ),
            _("Leave the roll out, and roll it for {who} in the open turn.", who=who),
        )
    # Where players must set an order in bold, all that the GM types here is as good as bold.
    reading = game.read_order(turn.state, table.cast(turn), who, f"[b]{words}[/b]" if game.markup else words)
    if reading.order:
        return str(game.parse_order(turn.state, who, reading.order))
    with suppress(PbpError):  # The exact syntax is the GM's last word, even where the reader has doubts.
        return str(game.parse_order(turn.state, who, text.strip()))
    likely = "; ".join(dict.fromkeys(order for problem in reading.problems for order in problem.readings))

    writers = {language: table.writer(turn, language=language) for language in LANGUAGES}
    raise PbpError(
        _('"{text}" is not a clear order, so nothing was changed.', text=text),
        InEachLanguage(
            {
                language: " ".join(map(writer.problem, reading.problems))
                for language, writer in writers.items()
            }
        ),
        _("Likely: {readings}.", readings=likely) if likely else "",
    )
